#pragma once

#include "core/base/random.h"
#include "core/features/dataset.h"
#include "core/io/read_table.h"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

namespace fraudlens::test {

struct LogRow {
    double time = 0;
    int card = -1; ///< Below 0 is missing, as for the shop.
    int shop = -1;
    std::optional<double> amount;
    std::optional<bool> fraud;
    std::optional<double> knownAt;
};

/// Simulated, in no order, on a grid of hours so that rows tie and fall on the windows' very edges.
inline std::vector<LogRow> randomLog(std::uint64_t seed, std::size_t count) {
    Random random(seed);
    const auto chance = [&](double share) { return random.uniform() < share; };
    std::vector<LogRow> rows(count);
    for (LogRow& row : rows) {
        const std::uint64_t day = random.below(50);
        row.time = 1704067200.0 + 86400.0 * (day + (day > 30 ? 12 : 0)) + 3600.0 * random.below(3);
        row.card = chance(0.05) ? -1 : static_cast<int>(random.below(4));
        row.shop = chance(0.05) ? -1 : static_cast<int>(random.below(6));
        row.amount = chance(0.1) ? std::nullopt : std::optional(random.below(50000) / 100.0 - 20);
        row.fraud = chance(0.1) ? std::nullopt : std::optional(chance(row.shop == 0 ? 0.9 : 0.2));
        if (row.fraud == true && chance(0.7)) {
            row.knownAt = row.time + 86400.0 * random.below(45);
        }
    }
    return rows;
}

inline Dataset datasetOf(std::span<const LogRow> rows, double labelDelay) {
    std::string csv = "time,card,shop,amount,fraud,known\n";
    const auto name = [](char kind, int number) {
        return number < 0 ? "" : fmt::format("{}{}", kind, number);
    };
    for (const LogRow& row : rows) {
        csv += fmt::format("{},{},{},{},{},{}\n", dateTimeText(row.time), name('c', row.card),
                           name('s', row.shop), row.amount ? numberText(*row.amount) : "",
                           !row.fraud   ? ""
                           : *row.fraud ? "1"
                                        : "0",
                           row.knownAt ? dateTimeText(*row.knownAt) : "");
    }
    return makeDataset(readTableText("log.csv", csv),
                       {.label = "fraud",
                        .positive = "1",
                        .time = "time",
                        .labelTime = "known",
                        .labelDelay = labelDelay,
                        .entities = std::vector<std::string>{"card", "shop"}});
}

} // namespace fraudlens::test
