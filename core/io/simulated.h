#pragma once

#include "core/table/table.h"

namespace fraudlens {

struct Simulation {
    std::size_t rows = 60'000;
    std::uint64_t seed = 1;
};

/// A raw log of twelve weeks of simulated card transactions, 1% of them fraud.
[[nodiscard]] std::string simulatedCsv(const Simulation& simulation = {});

/// The same, read as a table named "Simulated transactions".
[[nodiscard]] Table simulatedTable(const Simulation& simulation = {});

} // namespace fraudlens
