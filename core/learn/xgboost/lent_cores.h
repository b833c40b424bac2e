#pragma once

#include <functional>

namespace fraudlens::boosting {

/// Runs `work`, which may ask at any time how many cores it has. XGBoost starts threads of its own,
/// and they crawl when they share a core. So each worker thread that has nothing else to do sleeps
/// until the work ends, and lends its core. `work` must start no parallel loop.
void withLentCores(const std::function<void(const std::function<unsigned()>& cores)>& work);

} // namespace fraudlens::boosting
