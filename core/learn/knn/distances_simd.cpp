#include "core/learn/knn/distances.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/knn/distances_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::knn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, vectorFloats>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector addSquare(Vector sum, Vector from, const float* to) {
    const Vector difference = hn::Sub(from, hn::LoadU(Floats(), to));
    return hn::MulAdd(difference, difference, sum);
}

HWY_INLINE Hit* keepHits(Vector sums, std::size_t first, std::size_t points, float reach,
                         Hit* hits) {
    const Floats tag;
    if (hn::AllFalse(tag, hn::Le(sums, hn::Set(tag, reach)))) {
        return hits;
    }
    std::array<float, vectorFloats> distances;
    hn::StoreU(sums, tag, distances.data());
    for (std::size_t point = first; point < std::min(points, first + hn::Lanes(tag)); ++point) {
        *hits = {distances[point - first], static_cast<std::uint32_t>(point)};
        hits += distances[point - first] <= reach ? 1 : 0;
    }
    return hits;
}

HWY_INLINE Hit* keepHits(Vector a, Vector b, Vector c, Vector d, std::size_t first,
                         std::size_t points, float reach, Hit* hits) {
    const Floats tag;
    if (hn::AllFalse(tag, hn::Le(hn::Min(hn::Min(a, b), hn::Min(c, d)), hn::Set(tag, reach)))) {
        return hits;
    }
    hits = keepHits(a, first, points, reach, hits);
    hits = keepHits(b, first + hn::Lanes(tag), points, reach, hits);
    hits = keepHits(c, first + 2 * hn::Lanes(tag), points, reach, hits);
    return keepHits(d, first + 3 * hn::Lanes(tag), points, reach, hits);
}

std::size_t scanPanelKernel(const Panel& panel, const float* query, float reach, Hit* hits) {
    constexpr std::size_t columnsBetweenLooks = 16;
    const Floats tag;
    const std::size_t lanes = hn::Lanes(tag);
    Hit* next = hits;
    for (std::size_t first = 0; first < panel.points; first += 4 * lanes) {
        Vector a = hn::Zero(tag);
        Vector b = a;
        Vector c = a;
        Vector d = a;
        const float* values = panel.values + first;
        bool inReach = true;
        for (std::size_t column = 0; inReach && column < panel.columns;) {
            const std::size_t end = std::min(panel.columns, column + columnsBetweenLooks);
            for (; column < end; ++column, values += panel.stride) {
                const Vector from = hn::Set(tag, query[column]);
                a = addSquare(a, from, values);
                b = addSquare(b, from, values + lanes);
                c = addSquare(c, from, values + 2 * lanes);
                d = addSquare(d, from, values + 3 * lanes);
            }
            const Vector nearest = hn::Min(hn::Min(a, b), hn::Min(c, d));
            inReach = !hn::AllFalse(tag, hn::Le(nearest, hn::Set(tag, reach)));
        }
        if (inReach) {
            next = keepHits(a, b, c, d, first, panel.points, reach, next);
        }
    }
    return static_cast<std::size_t>(next - hits);
}

void scanTogetherKernel(const Panel& panel, std::span<Scan, scansTogether> scans) {
    constexpr std::size_t columnsBetweenLooks = 32;
    const Floats tag;
    const std::size_t lanes = hn::Lanes(tag);
    for (std::size_t first = 0; first < panel.points; first += 2 * lanes) {
        Vector a0 = hn::Zero(tag);
        Vector a1 = a0;
        Vector b0 = a0;
        Vector b1 = a0;
        Vector c0 = a0;
        Vector c1 = a0;
        Vector d0 = a0;
        Vector d1 = a0;
        const auto forEachScan = [&](const auto& body) HWY_ATTR __attribute__((always_inline)) {
            body(scans[0], a0, a1);
            body(scans[1], b0, b1);
            body(scans[2], c0, c1);
            body(scans[3], d0, d1);
        };
        const float* values = panel.values + first;
        bool inReach = true;
        for (std::size_t column = 0; inReach && column < panel.columns;) {
            const std::size_t end = std::min(panel.columns, column + columnsBetweenLooks);
            for (; column < end; ++column, values += panel.stride) {
                forEachScan([&](const Scan& scan, Vector& low, Vector& high) HWY_ATTR {
                    const Vector from = hn::Set(tag, scan.query[column]);
                    low = addSquare(low, from, values);
                    high = addSquare(high, from, values + lanes);
                });
            }
            inReach = false;
            forEachScan([&](const Scan& scan, Vector low, Vector high) HWY_ATTR {
                inReach |= !hn::AllFalse(tag, hn::Le(hn::Min(low, high), hn::Set(tag, scan.reach)));
            });
        }
        forEachScan([&](Scan& scan, Vector low, Vector high) HWY_ATTR {
            scan.next = keepHits(low, first, panel.points, scan.reach, scan.next);
            scan.next = keepHits(high, first + lanes, panel.points, scan.reach, scan.next);
        });
    }
}

void panelDistancesKernel(const Panel& panel, const float* query, float* distances) {
    const Floats tag;
    const std::size_t lanes = hn::Lanes(tag);
    for (std::size_t first = 0; first < panel.points; first += 4 * lanes) {
        Vector a = hn::Zero(tag);
        Vector b = a;
        Vector c = a;
        Vector d = a;
        const float* values = panel.values + first;
        for (std::size_t column = 0; column < panel.columns; ++column, values += panel.stride) {
            const auto added = [&, from = hn::Set(tag, query[column])](Vector sum,
                                                                       std::size_t at) HWY_ATTR {
                const Vector difference = hn::Sub(from, hn::LoadU(tag, values + at));
                return hn::Add(sum, hn::Mul(difference, difference));
            };
            a = added(a, 0);
            b = added(b, lanes);
            c = added(c, 2 * lanes);
            d = added(d, 3 * lanes);
        }
        hn::StoreU(a, tag, distances + first);
        hn::StoreU(b, tag, distances + first + lanes);
        hn::StoreU(c, tag, distances + first + 2 * lanes);
        hn::StoreU(d, tag, distances + first + 3 * lanes);
    }
}

std::size_t scanMovedKernel(const Panel& panel, const float* distances, std::span<const Move> moves,
                            float reach, Hit* hits) {
    const Floats tag;
    const std::size_t lanes = hn::Lanes(tag);
    Hit* next = hits;
    for (std::size_t first = 0; first < panel.points; first += 4 * lanes) {
        Vector a = hn::LoadU(tag, distances + first);
        Vector b = hn::LoadU(tag, distances + first + lanes);
        Vector c = hn::LoadU(tag, distances + first + 2 * lanes);
        Vector d = hn::LoadU(tag, distances + first + 3 * lanes);
        for (const Move& move : moves) {
            // (to - x)² - (from - x)² is a straight line in x.
            const Vector middle = hn::Set(tag, (move.from + move.to) / 2);
            const Vector slope = hn::Set(tag, 2 * (move.to - move.from));
            const float* const values = panel.values + move.column * panel.stride + first;
            const auto moved = [&](Vector sum, std::size_t at) HWY_ATTR {
                return hn::Add(sum, hn::Mul(slope, hn::Sub(middle, hn::LoadU(tag, values + at))));
            };
            a = moved(a, 0);
            b = moved(b, lanes);
            c = moved(c, 2 * lanes);
            d = moved(d, 3 * lanes);
        }
        next = keepHits(a, b, c, d, first, panel.points, reach, next);
    }
    return static_cast<std::size_t>(next - hits);
}

float boxDistanceKernel(const float* box, const float* query, std::size_t width) {
    const Floats tag;
    Vector sum = hn::Zero(tag);
    for (std::size_t column = 0; column < width; column += hn::Lanes(tag)) {
        const Vector nearest =
            hn::Min(hn::Max(hn::LoadU(tag, query + column), hn::LoadU(tag, box + column)),
                    hn::LoadU(tag, box + width + column));
        sum = addSquare(sum, nearest, query + column);
    }
    return hn::GetLane(hn::SumOfLanes(tag, sum));
}

} // namespace fraudlens::knn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::knn {

HWY_EXPORT(scanPanelKernel);
HWY_EXPORT(scanTogetherKernel);
HWY_EXPORT(panelDistancesKernel);
HWY_EXPORT(scanMovedKernel);
HWY_EXPORT(boxDistanceKernel);

std::size_t scanPanel(const Panel& panel, const float* query, float reach, Hit* hits) {
    return HWY_DYNAMIC_DISPATCH(scanPanelKernel)(panel, query, reach, hits);
}

void scanPanelTogether(const Panel& panel, std::span<Scan, scansTogether> scans) {
    HWY_DYNAMIC_DISPATCH(scanTogetherKernel)(panel, scans);
}

void panelDistances(const Panel& panel, const float* query, float* distances) {
    HWY_DYNAMIC_DISPATCH(panelDistancesKernel)(panel, query, distances);
}

std::size_t scanMoved(const Panel& panel, const float* distances, std::span<const Move> moves,
                      float reach, Hit* hits) {
    return HWY_DYNAMIC_DISPATCH(scanMovedKernel)(panel, distances, moves, reach, hits);
}

float boxDistance(const float* box, std::span<const float> query) {
    return HWY_DYNAMIC_DISPATCH(boxDistanceKernel)(box, query.data(), query.size());
}

} // namespace fraudlens::knn
#endif
