#include "core/workflow/open_data.h"

#include "core/base/format.h"
#include "core/io/read_table.h"
#include "core/io/simulated.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

std::shared_ptr<const Table> readSource(const DataChoices& source, const Progress& progress,
                                        const std::stop_token& stop) {
    return std::make_shared<const Table>(
        source.path.empty() ? readTableText("Simulated transactions", simulatedCsv(), source.read)
                            : readTable(source.path, source.read, progress, stop));
}

OpenData assignRoles(std::shared_ptr<const Table> table, DataChoices source,
                     std::span<const Entry> entries, const std::stop_token& stop) {
    RoleChoices& choices = source.roles;
    for (const Entry& entry : entries) {
        if (entry.isColumn()) {
            const std::string& name = table->columns[table->require(entry.scoreColumn)].name;
            std::erase(choices.ignore, name);
            std::erase(choices.keep, name);
            choices.ignore.push_back(name);
        }
    }
    Roles roles = guessRoles(*table, choices, stop);
    auto data = std::make_shared<const Dataset>(makeDataset(std::move(table), roles, stop));
    return {std::move(source), std::move(roles), std::move(data)};
}

void explore(OpenData& open, const std::stop_token& stop) {
    open.overview = summarize(*open.data, stop);
    open.findings = listFindings(*open.data, stop);
}

std::string dataHeadline(const Dataset& data) {
    std::vector<std::string> parts{formatCount(data.table->rowCount, "row", "rows")};
    if (data.hasLabel()) {
        const double share = static_cast<double>(data.positives) / data.rows.size();
        parts.push_back(fmt::format(
            "{}, {}{}", formatCount(data.positives, data.wording.positive, data.wording.positives),
            formatPercent(share),
            share > 0 && share < 0.2 ? ", 1 in " + formatCount(1 / share) : ""));
    }
    parts.push_back(formatCount(data.features.size(), "feature", "features"));
    return fmt::format("{}", fmt::join(parts, "  ·  "));
}

std::string rolesLine(const OpenData& open) {
    const Roles& roles = open.roles;
    const auto nameAt = [&](std::optional<std::size_t> column) {
        return column ? open.table().columns[*column].name : "none";
    };
    return fmt::format("Label: {}{}  ·  Amount: {}  ·  Time: {}{}", nameAt(roles.label),
                       roles.positive ? " = " + *roles.positive : "", nameAt(roles.amount),
                       nameAt(roles.time), roles.group ? "  ·  Group: " + nameAt(roles.group) : "");
}

Grid amountGrid(const OpenData& open) {
    if (!open.overview.amounts) {
        return {};
    }
    Grid grid{{"", "count", "mean", "std", "min", "25%", "median", "75%", "max"}};
    const bool withCents =
        std::abs(open.overview.amounts->all.mean) < 1000 && open.overview.amounts->all.max < 1e7;
    const auto add = [&](const std::string& name, const NumberSummary& of) {
        grid.push_back({name, formatCount(of.count)});
        for (const double figure : {of.mean, of.std, of.min, of.q25, of.median, of.q75, of.max}) {
            grid.back().push_back(withCents ? formatAmount(figure) : formatNumber(figure, 3));
        }
    };
    add("all", open.overview.amounts->all);
    if (open.data->hasLabel()) {
        add(open.data->wording.negatives, open.overview.amounts->negatives);
        add(open.data->wording.positives, open.overview.amounts->positives);
    }
    return grid;
}

} // namespace fraudlens
