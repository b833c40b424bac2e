#pragma once

#include "core/base/random.h"

#include <cstdint>

namespace fraudlens {

/// Selection sampling. Asked once for each of `count` items in turn, it takes up to `most` of them.
/// A fixed stride could fall in step with a pattern in the file.
class SampleDraw {
public:
    SampleDraw(std::uint64_t count, std::uint64_t most) : left_(count), wanted_(most) {}

    [[nodiscard]] bool takesNext(Random& random) {
        const bool takes = random.below(left_--) < wanted_;
        wanted_ -= takes ? 1 : 0;
        return takes;
    }

private:
    std::uint64_t left_;
    std::uint64_t wanted_;
};

} // namespace fraudlens
