#include "core/workflow/open_data.h"

#include "core/io/read_table.h"
#include "core/io/simulated.h"
#include "core/splits/row_findings.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

std::shared_ptr<const Table> readSource(const DataChoices& source, const Progress& progress,
                                        const std::stop_token& stop) {
    return std::make_shared<const Table>(
        source.path.empty() ? readTableText("Simulated transactions", simulatedCsv(), source.read)
                            : readTable(source.path, source.read, progress, stop));
}

std::vector<Finding> OpenData::findings(const SplitRule& rule) const {
    return listFindings(*data, rule, ofColumns);
}

std::vector<std::string> scoreColumnsOf(std::span<const Entry> entries) {
    std::vector<std::string> columns;
    for (const Entry& entry : entries) {
        if (entry.isColumn()) {
            columns.push_back(entry.scoreColumn);
        }
    }
    return columns;
}

OpenData assignRoles(std::shared_ptr<const Table> table, DataChoices source,
                     std::span<const Entry> entries, const std::stop_token& stop) {
    source.roles.scores = scoreColumnsOf(entries);
    Roles roles = guessRoles(*table, source.roles, stop);
    source.roles.scores.clear();
    std::vector<Finding> findings = columnFindings(*table, roles);
    auto data = std::make_shared<const Dataset>(makeDataset(std::move(table), roles, stop));
    return {std::move(source), std::move(roles), std::move(data), std::move(findings)};
}

bool isBeyondValidation(const OpenData& open) {
    return !open.data->hasLabel() || allRowsSplitter(*open.data, 0).mostFolds() < 2;
}

void explore(OpenData& open, const std::stop_token& stop) {
    open.beyondValidation = isBeyondValidation(open);
    open.overview = summarize(*open.data, stop);
}

} // namespace fraudlens
