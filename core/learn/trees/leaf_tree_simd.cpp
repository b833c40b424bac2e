#include "core/learn/trees/leaf_tree.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/trees/leaf_tree_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::trees::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Where two vectors hold all the leaves' values, no row looks its own up in memory. Returns how
/// many rows it has done.
std::size_t addByShuffles([[maybe_unused]] std::span<const double> values,
                          [[maybe_unused]] const std::uint8_t* leaves,
                          [[maybe_unused]] std::span<double> margins) {
    std::size_t row = 0;
#if HWY_TARGET <= HWY_AVX3
    constexpr std::size_t lanes = 8;
    if (values.size() > 2 * lanes) {
        return 0;
    }
    const hn::FixedTag<double, lanes> reals;
    const hn::RebindToUnsigned<decltype(reals)> places;
    std::array<double, 2 * lanes> padded{};
    std::ranges::copy(values, padded.begin());
    const auto lower = hn::LoadU(reals, padded.data());
    const auto upper = hn::LoadU(reals, padded.data() + lanes);
    for (; row + lanes <= margins.size(); row += lanes) {
        const auto leaf = hn::PromoteTo(
            places, hn::PromoteTo(hn::FixedTag<std::uint32_t, lanes>(),
                                  hn::LoadU(hn::FixedTag<std::uint8_t, lanes>(), leaves + row)));
        const auto lane = hn::IndicesFromVec(reals, hn::And(leaf, hn::Set(places, lanes - 1)));
        const auto value =
            hn::IfThenElse(hn::RebindMask(reals, hn::TestBit(leaf, hn::Set(places, lanes))),
                           hn::TableLookupLanes(upper, lane), hn::TableLookupLanes(lower, lane));
        hn::StoreU(hn::Add(hn::LoadU(reals, &margins[row]), value), reals, &margins[row]);
    }
#endif
    return row;
}

/// Replays the forks for a vector of rows at a time, so that no row takes a branch.
void addLeafValues(const LeafTree& tree, std::span<double> margins, const Binned& binned,
                   std::size_t first) {
    constexpr std::size_t block = 1024;
    const hn::CappedTag<std::uint8_t, Binned::padding> bytes;
    const double* const values = tree.values.data();
    for (std::size_t done = 0; done < margins.size(); done += block) {
        const std::size_t count = std::min(block, margins.size() - done);
        alignas(Binned::padding) std::array<std::uint8_t, block> leaves{};
        std::uint8_t fresh = 0;
        for (const auto [column, leaf, bin] : tree.forks) {
            const std::uint8_t* const bins = &binned.columns[column][first + done];
            ++fresh;
            for (std::size_t row = 0; row < count; row += hn::Lanes(bytes)) {
                const auto own = hn::Load(bytes, &leaves[row]);
                const auto moves =
                    hn::And(hn::Eq(own, hn::Set(bytes, leaf)),
                            hn::Gt(hn::LoadU(bytes, bins + row), hn::Set(bytes, bin)));
                hn::Store(hn::IfThenElse(moves, hn::Set(bytes, fresh), own), bytes, &leaves[row]);
            }
        }
        HWY_UNROLL(4)
        for (std::size_t row =
                 addByShuffles(tree.values, leaves.data(), margins.subspan(done, count));
             row < count; ++row) {
            margins[done + row] += values[leaves[row]];
        }
    }
}

} // namespace
} // namespace fraudlens::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::trees {

HWY_EXPORT(addLeafValues);

void LeafTree::addTo(std::span<double> margins, const Binned& binned, std::size_t first) const {
    HWY_DYNAMIC_DISPATCH(addLeafValues)(*this, margins, binned, first);
}

} // namespace fraudlens::trees
#endif
