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
            next = keepHits(a, first, panel.points, reach, next);
            next = keepHits(b, first + lanes, panel.points, reach, next);
            next = keepHits(c, first + 2 * lanes, panel.points, reach, next);
            next = keepHits(d, first + 3 * lanes, panel.points, reach, next);
        }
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
HWY_EXPORT(boxDistanceKernel);

std::size_t scanPanel(const Panel& panel, const float* query, float reach, Hit* hits) {
    return HWY_DYNAMIC_DISPATCH(scanPanelKernel)(panel, query, reach, hits);
}

float boxDistance(const float* box, std::span<const float> query) {
    return HWY_DYNAMIC_DISPATCH(boxDistanceKernel)(box, query.data(), query.size());
}

} // namespace fraudlens::knn
#endif
