#include "tests/support/planted.h"

#include "core/base/random.h"
#include "core/evaluation/run.h"
#include "core/fitting/given_scores.h"
#include "core/io/read_table.h"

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

} // namespace fraudlens::test
