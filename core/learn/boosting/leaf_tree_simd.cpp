#include "core/learn/boosting/leaf_grower.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/boosting/leaf_tree_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::boosting::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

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
        for (std::size_t row = 0; row < count; ++row) {
            margins[done + row] += values[leaves[row]];
        }
    }
}

} // namespace
} // namespace fraudlens::boosting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::boosting {

HWY_EXPORT(addLeafValues);

void LeafTree::addTo(std::span<double> margins, const Binned& binned, std::size_t first) const {
    HWY_DYNAMIC_DISPATCH(addLeafValues)(*this, margins, binned, first);
}

} // namespace fraudlens::boosting
#endif
