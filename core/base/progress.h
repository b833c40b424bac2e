#pragma once

#include <functional>

namespace fraudlens {

/// Receives the share of the work that is done, from 0 to 1, on any thread. It may be empty.
using Progress = std::function<void(double)>;

inline void report(const Progress& progress, double done) {
    if (progress) {
        progress(done);
    }
}

} // namespace fraudlens
