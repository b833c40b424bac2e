#include "tests/support/planted.h"

#include "core/base/random.h"
#include "core/evaluation/run.h"
#include "core/fitting/given_scores.h"
#include "core/io/read_table.h"

#include <cmath>
#include <fmt/format.h>

namespace fraudlens::test {

std::string plantedCsv(std::size_t rows, std::uint64_t seed) {
    Random random(seed);
    std::string csv = "noise1,risk,noise2,channel,shop,amount,fraud\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const double noise = random.normal();
        const double risk = random.normal();
        const double other = random.normal();
        const std::uint64_t channel = random.below(3);
        const std::uint64_t shop = random.below(40);
        const double amount = 200 * random.uniform();
        const bool fraud = random.uniform() < (risk > 1 && channel == 0 ? 0.95 : 0.008);
        csv += fmt::format("{:.4f},{:.4f},{},{},s{},{:.2f},{:d}\n", noise, risk,
                           row % 17 == 3 ? "" : fmt::format("{:.4f}", other),
                           std::array{"web", "till", "phone"}[channel], shop, amount, fraud);
    }
    return csv;
}

std::shared_ptr<const Dataset> datasetOf(std::string_view csv, const RoleChoices& choices) {
    return std::make_shared<const Dataset>(makeDataset(readTableText("test.csv", csv), choices));
}

TestedRows testedScores(const Dataset& data) {
    return testedRows(data, columnScores(data, "score", data.rows));
}

std::vector<Entry> entriesOf(std::initializer_list<std::string_view> texts) {
    std::vector<Entry> entries;
    for (const std::string_view text : texts) {
        entries.push_back(parseEntry(text));
    }
    return entries;
}

Comparison comparisonOf(const std::shared_ptr<const Dataset>& data,
                        std::initializer_list<std::string_view> entries,
                        const Validation& validation, const Aim& aim) {
    const auto plan = std::make_shared<const SplitPlan>(makePlan(*data, validation));
    return compare(data, plan, evaluate(*data, *plan, entriesOf(entries)), aim);
}

std::string hiddenPatternsCsv(std::size_t rows, bool coin) {
    Random random(5);
    std::string csv = "id,product,units,price,billed,paid,role,floor,fraud\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const std::uint64_t kind = random.below(20);
        const std::uint64_t product = random.below(30);
        const std::uint64_t role = random.below(12);
        const double units = std::exp(4 * random.uniform());
        const double each =
            std::exp(0.3 * static_cast<double>(product * 7 % 30)) * (1 + 0.1 * random.uniform());
        const double billed = 1000 * random.uniform();
        const double paid = billed + random.uniform() + (kind == 1 ? 2 : 0);
        const std::uint64_t floor =
            (5 * role + (kind == 2 ? 2 + random.below(10) : random.below(2))) % 12;
        csv += fmt::format("{},{},{:.3f},{:.3f},{:.2f},{:.2f},Role {},{},{:d}\n", row + 1,
                           product == 0 ? "" : fmt::format("P{}", product), units,
                           units * each * (kind == 0 ? 1.6 : 1), billed, paid,
                           static_cast<char>('A' + role), floor,
                           coin ? random.below(7) == 0 : kind <= 2);
    }
    return csv;
}

} // namespace fraudlens::test
