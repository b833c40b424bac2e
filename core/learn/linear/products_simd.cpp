#include "core/learn/linear/products.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/linear/products_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fraudlens::linear::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;

float dotKernel(std::span<const float> one, const float* other) {
    constexpr std::size_t readAhead = 512;
    alignas(64) std::array<float, productStrands> sums{};
    for (std::size_t first = 0; first < one.size(); first += productStrands) {
        HWY_UNROLL(8)
        for (std::size_t at = 0; at < productStrands; at += hn::Lanes(floats)) {
            __builtin_prefetch(&one[std::min(first + at + readAhead, one.size() - 1)]);
            const auto product =
                hn::Mul(hn::LoadU(floats, &one[first + at]), hn::LoadU(floats, other + first + at));
            hn::Store(hn::Add(hn::Load(floats, &sums[at]), product), floats, &sums[at]);
        }
    }
    for (std::size_t half = productStrands / 2; half > 0; half /= 2) {
        for (std::size_t at = 0; at < half; ++at) {
            sums[at] += sums[half + at];
        }
    }
    return sums[0];
}

void addKernel(float* sum, float factor, std::span<const float> values) {
    for (std::size_t at = 0; at < values.size(); at += hn::Lanes(floats)) {
        const auto term = hn::Mul(hn::Set(floats, factor), hn::LoadU(floats, &values[at]));
        hn::StoreU(hn::Add(hn::LoadU(floats, sum + at), term), floats, sum + at);
    }
}

} // namespace fraudlens::linear::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fraudlens::linear {

HWY_EXPORT(dotKernel);
HWY_EXPORT(addKernel);

float dotProduct(std::span<const float> one, const float* other) {
    return HWY_DYNAMIC_DISPATCH(dotKernel)(one, other);
}

void addMultiple(float* sum, float factor, std::span<const float> values) {
    HWY_DYNAMIC_DISPATCH(addKernel)(sum, factor, values);
}

} // namespace fraudlens::linear
#endif
