#include "core/present/data_words.h"

#include "core/base/format.h"
#include "core/present/describe.h"
#include "core/table/words.h"

#include <fmt/format.h>

namespace fraudlens {

std::vector<Finding> bearingFindings(const OpenData& open, const SplitRule& rule) {
    std::vector<Finding> findings = open.findings(rule);
    std::erase_if(findings, [](const Finding& finding) { return !finding.bearsOnResults(); });
    return findings;
}

std::string dataHeadline(const Dataset& data) {
    std::vector<std::string> parts{formatCount(data.table->rowCount, "row", "rows")};
    if (data.whole) {
        parts[0] = fmt::format("{} of {}, where {}", formatCount(data.table->rowCount),
                               formatCount(data.whole->table->rowCount, "row", "rows"),
                               shortened(data.where, 60));
    }
    if (data.hasLabel()) {
        const double share = static_cast<double>(data.positives) / data.rows.size();
        parts.push_back(fmt::format(
            "{}, {}{}", formatCount(data.positives, data.wording.positive, data.wording.positives),
            formatPercent(share),
            share > 0 && share < 0.2 ? ", 1 in " + formatCount(1 / share) : ""));
    }
    parts.push_back(formatCount(data.featureCount(), "feature", "features"));
    return fmt::format("{}", fmt::join(parts, "  ·  "));
}

std::string rolesLine(const OpenData& open) {
    const Roles& roles = open.roles;
    const auto nameAt = [&](std::optional<std::size_t> column) {
        return column ? open.table().columns[*column].name : "none";
    };
    return fmt::format("Label: {}{}  ·  Amount: {}  ·  Time: {}{}", nameAt(roles.label),
                       roles.positive ? " = " + *roles.positive : "", nameAt(roles.amount),
                       roles.time ? formatList(roles.timeParts.all()) : "none",
                       roles.group ? "  ·  Group: " + nameAt(roles.group) : "");
}

bool isLabelGuessed(const OpenData& open) {
    return open.data->hasLabel() && !open.roles.choices.label && open.source.lists.empty();
}

std::string guessedLabelText(const OpenData& open) {
    return isLabelGuessed(open) ? fmt::format("The label was guessed: {} = {}.\n",
                                              open.data->labelColumn, open.data->positiveValue)
                                : "";
}

std::string amountText(const Dataset& data) {
    return data.plan.amount.empty() ? ""
                                    : fmt::format("Money is the column {}.\n", data.plan.amount);
}

std::string decisionsText(const OpenData& open, const SplitRule& rule) {
    return guessedLabelText(open) + amountText(*open.data) +
           findingsText(bearingFindings(open, rule));
}

} // namespace fraudlens
