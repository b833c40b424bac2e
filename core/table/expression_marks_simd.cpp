#include "core/table/expression_marks.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/table/expression_marks_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::evaluating::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void markWholeWords(const double* values, std::size_t count, double least, double most,
                    std::uint64_t* words) {
    const hn::CappedTag<double, 8> lanes;
    const auto low = hn::Set(lanes, least);
    const auto high = hn::Set(lanes, most);
    for (std::size_t index = 0; index < count; ++index) {
        std::uint64_t word = 0;
        HWY_UNROLL(16)
        for (std::size_t bit = 0; bit < 64; bit += hn::Lanes(lanes)) {
            const auto own = hn::LoadU(lanes, values + 64 * index + bit);
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(lanes, hn::And(hn::Ge(own, low), hn::Le(own, high)), bits.data());
            word |= std::uint64_t{bits[0]} << bit;
        }
        words[index] = word;
    }
}

} // namespace
} // namespace fraudlens::evaluating::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::evaluating {

HWY_EXPORT(markWholeWords);

void markBetween(std::span<const double> values, double least, double most, std::uint64_t* words) {
    const std::size_t whole = values.size() / 64;
    HWY_DYNAMIC_DISPATCH(markWholeWords)(values.data(), whole, least, most, words);
    const std::span<const double> rest = values.subspan(64 * whole);
    markWhere(rest.size(), words + whole,
              [&](std::size_t place) { return rest[place] >= least && rest[place] <= most; });
}

} // namespace fraudlens::evaluating
#endif
