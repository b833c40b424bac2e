#include "core/splits/row_findings.h"

#include "core/base/format.h"
#include "core/features/new_columns.h"
#include "core/features/thin_days.h"
#include "core/splits/splitter.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

const std::string& timeName(const Dataset& data) {
    return data.table->columns[*data.roles.time].name;
}

void addTimeSeparation(std::vector<Finding>& findings, const Dataset& data) {
    constexpr std::size_t fewestRows = 5;
    constexpr double far = std::numeric_limits<double>::infinity();
    std::array earliest{far, far};
    std::array latest{-far, -far};
    std::array<std::size_t, 2> counts{};
    for (const Row row : data.rows) {
        if (const double time = data.times[row]; !std::isnan(time)) {
            const std::uint8_t side = data.labels[row];
            earliest[side] = std::min(earliest[side], time);
            latest[side] = std::max(latest[side], time);
            ++counts[side];
        }
    }
    const bool positivesLater = latest[0] <= earliest[1];
    if (std::min(counts[0], counts[1]) >= fewestRows &&
        positivesLater != (latest[1] <= earliest[0])) {
        findings.push_back(
            {FindingKind::TimeSeparation, timeName(data),
             fmt::format("The classes do not overlap in time: every {} is {} than all the other "
                         "rows. Anything that changed over time will look like a sign of one, so "
                         "the scores will be too good.",
                         data.wording.positive, positivesLater ? "later" : "earlier")});
    }
}

Finding unripeFinding(const Dataset& data, const SplitRule& rule) {
    const auto [span, expected, byLabelTimes] = *data.unripe;
    RoleChoices allIn = data.roles.choices;
    allIn.allLabelsIn = true;
    const auto [negatives, positives] = data.timeline->classesWithin(span);
    const double count = data.timeline->daysWithin(span);
    const std::string days = count == 1 ? "day" : formatCount(count, "day", "days");
    std::string message;
    if (byLabelTimes) {
        message = fmt::format("By {}, labels take a while to arrive. Those of the last {}, {}, "
                              "cannot all be in yet.",
                              data.labelTimeColumn, days, formatSpan(data, span));
    } else {
        message =
            fmt::format("The last {}, {}, {} {} {}, so {} labels seem not to be in yet.", days,
                        formatSpan(data, span), count == 1 ? "holds" : "hold",
                        formatCount(positives, data.wording.positive, data.wording.positives),
                        negatives == 0 ? "and no other labelled row"
                                       : "where about " + formatCount(expected) + " would be usual",
                        count == 1 ? "its" : "their");
    }
    if (rule.byDefault) {
        message += count == 1 ? " That day is left out." : " Those days are left out.";
    } else if (rule.method().testsLaterRows()) {
        message += " The saved model leaves them out.";
    } else {
        message += " The stated validation uses them all the same.";
    }
    return {FindingKind::Unripe, data.labelColumn, message,
            Undo{"All labels are in", std::move(allIn)}};
}

Finding strayDateFinding(const Dataset& data, const SplitRule& rule) {
    constexpr std::size_t named = 3;
    const std::span<const Row> strays = data.timeline->strays();
    std::vector<std::string> places;
    for (const Row row : strays.first(std::min(named, strays.size()))) {
        places.push_back(fmt::format("{} in row {}", formatTime(data, data.times[row]),
                                     data.table->lineOf(row) + 1));
    }
    if (strays.size() > named) {
        places.push_back(formatCount(strays.size() - named) + " more");
    }
    return {FindingKind::StrayDate, timeName(data),
            fmt::format("{} far from all the others{}: {}.",
                        formatCount(strays.size(), "date lies", "dates lie"),
                        rule.method().testsLaterRows() ? " and in no window" : "",
                        formatList(places))};
}

void addEmptyStretches(std::vector<Finding>& findings, const Dataset& data, const SplitRule& rule) {
    const Timeline& timeline = *data.timeline;
    const std::span<const TimeSpan> stretches = timeline.stretches();
    std::vector<std::string> spans;
    for (std::size_t next = 1; next < stretches.size(); ++next) {
        const double start = -timeline.dayStart(-stretches[next - 1].end);
        spans.push_back(formatSpan(data, {start, timeline.dayStart(stretches[next].start)}));
    }
    if (!spans.empty()) {
        findings.push_back({FindingKind::EmptyStretch, timeName(data),
                            fmt::format("There are no rows for {}. Those days are not counted{}.",
                                        shortList(spans, 3),
                                        rule.byDefault && rule.method().testsLaterRows()
                                            ? ", and the windows skip them"
                                            : "")});
    }
}

void addThinDays(std::vector<Finding>& findings, const Dataset& data) {
    const Timeline& timeline = *data.timeline;
    std::map<double, double> rowsOfDay;
    // The timeline holds only the labelled rows.
    if (data.rows.size() < data.table->rowCount) {
        return;
    }
    for (const TimeSpan& stretch : timeline.stretches()) {
        const double last = timeline.dayStart(timeline.lastTime());
        for (double day = std::floor(stretch.start / timeline.day()) + 1;
             day * timeline.day() < std::min(stretch.end, last); ++day) {
            rowsOfDay[day] = static_cast<double>(
                timeline.within({day * timeline.day(), (day + 1) * timeline.day()}).size());
        }
    }
    std::vector<std::string> days;
    for (const auto& [day, rows, usual] : thinDays(rowsOfDay)) {
        days.push_back(fmt::format("{} ({} for about {})", formatTime(data, day * timeline.day()),
                                   formatCount(rows), formatCount(usual)));
    }
    if (!days.empty()) {
        findings.push_back(
            {FindingKind::ThinDay, timeName(data),
             fmt::format("Rows may be missing. There are far fewer than usual on {}.",
                         shortList(days, 3))});
    }
}

Finding groupFinding(const Dataset& data, const SplitRule& rule) {
    const Roles& roles = data.roles;
    const ColumnRole& part = roles.columns[*roles.group];
    const std::string& name = data.table->columns[*roles.group].name;
    RoleChoices without = roles.choices;
    without.group = "";
    const std::string use =
        rule.method().dealsRows()
            ? fmt::format("Rows with the same {} share a fold, so that a model is not tested on {} "
                          "that it has seen.",
                          name, data.wording.groups)
            : fmt::format(
                  "{} identifies the {}. {}, a model may be tested on {} that it has seen{}.", name,
                  data.wording.groups,
                  rule.method().testsLaterRows() ? "In validation by time" : "With given folds",
                  data.wording.groups, rule.method().testsLaterRows() ? ", as in real use" : "");
    return {FindingKind::Group, name,
            use +
                (roles.groupOwnsLabel ? " The label belongs to each as a whole, so its own earlier "
                                        "labels are not used as a feature."
                                      : "") +
                (part.feature ? "" : " The models do not use it as a feature."),
            Undo{"Do not group", std::move(without)}};
}

Finding historyFinding(const Dataset& data, const SplitRule& rule) {
    const HistoryPlan& plan = data.plan.history;
    std::vector<std::string> names;
    names.reserve(data.roles.entities.size());
    for (const std::size_t column : data.roles.entities) {
        names.push_back(data.table->columns[column].name);
    }
    RoleChoices without = data.roles.choices;
    without.noHistory = true;
    const std::string labels =
        !plan.usesLabels() ? ""
        : rule.method().testsLaterRows()
            ? fmt::format(" Labels are used once they are {} old.",
                          formatCount(plan.labelDelay, "day", "days"))
            : " Features built from labels are used only with validation by time.";
    return {FindingKind::History, "",
            fmt::format(
                "{} from the earlier rows of each {}.{}",
                formatCount(plan.features.size(), "history feature comes", "history features come"),
                formatList(names), labels),
            Undo{"No history", std::move(without)}};
}

void addCopies(std::vector<Finding>& findings, const Dataset& data, const SplitRule& rule) {
    const Copies& copies = data.copies;
    if (copies.surplus > 0) {
        const bool together =
            rule.method().testsLaterRows() ||
            (rule.method().dealsRows() && (!rule.validation.splitCopies || !data.groups.empty()));
        findings.push_back(
            {FindingKind::Duplicates, "",
             fmt::format(
                 "{} of an earlier row, equal in every column but the label and row ids. {}",
                 formatCount(copies.surplus, "row is a copy", "rows are copies"),
                 together ? "Copies stay together, so that no model is tested on a row that it "
                            "trained on."
                          : "The stated validation lets copies fall in different folds.")});
    }
    if (copies.inPatterns > 0) {
        findings.push_back(
            {FindingKind::CommonPatterns, "",
             fmt::format("{} fall into sets of more than {} equal rows. These count "
                         "as common patterns, not as copies.",
                         formatCount(copies.inPatterns, "row", "rows"), Copies::most)});
    }
    if (copies.conflicting > 0) {
        findings.push_back(
            {FindingKind::ConflictingLabels, "",
             fmt::format("{} equal a row of the other class. No model can tell them apart.",
                         formatCount(copies.conflicting, "row", "rows"))});
    }
}

std::vector<Finding> rowFindings(const Dataset& data, const SplitRule& rule) {
    std::vector<Finding> findings;
    if (!data.times.empty() && data.hasLabel()) {
        addTimeSeparation(findings, data);
    }
    if (data.unripe) {
        findings.push_back(unripeFinding(data, rule));
    }
    if (data.timeline) {
        if (!data.timeline->strays().empty()) {
            findings.push_back(strayDateFinding(data, rule));
        }
        addEmptyStretches(findings, data, rule);
        addThinDays(findings, data);
    }
    if (data.roles.group && !data.roles.choices.group) {
        findings.push_back(groupFinding(data, rule));
    }
    if (data.hasHistory() && !data.roles.choices.noHistory) {
        findings.push_back(historyFinding(data, rule));
    }
    addCopies(findings, data, rule);
    return findings;
}

} // namespace

std::vector<Finding> listFindings(const Dataset& data, const SplitRule& rule,
                                  std::vector<Finding> ofColumns) {
    std::ranges::move(newColumnFindings(data), std::back_inserter(ofColumns));
    std::ranges::move(rowFindings(data, rule), std::back_inserter(ofColumns));
    std::ranges::stable_sort(ofColumns, {}, &Finding::kind);
    return ofColumns;
}

std::vector<Finding> listFindings(const Dataset& data) {
    const Dataset& all = data.allRows();
    return listFindings(data, settleRule(data, {}), columnFindings(*all.table, all.roles));
}

} // namespace fraudlens
