#pragma once

#include "core/base/progress.h"
#include "core/base/row_set.h"
#include "core/features/copies.h"
#include "core/features/feature_plan.h"
#include "core/features/ripeness.h"
#include "core/features/wording.h"
#include "core/roles/currencies.h"
#include "core/roles/roles.h"

namespace fraudlens {

/// Features and labels: immutable, and shared between threads. Every array has one value for each
/// row of the table, or none at all when no column has that role.
struct Dataset : LabelledRows {
    std::shared_ptr<const Table> table;
    Roles roles;
    FeaturePlan plan;
    std::shared_ptr<const Table> derived; ///< The history, then the new columns; or null.
    /// Those of the table's columns, then those of `derived` in its order, but the spare ones last.
    std::vector<Feature> features;

    std::string labelColumn; ///< Empty when there is none, or its positive value is undecided.
    std::string positiveValue;
    Wording wording;

    /// NaN is missing. Amounts in several currencies are converted, or else left out of it.
    std::span<const double> amounts;
    std::optional<Currencies> currencies;     ///< Only when they are left out.
    std::shared_ptr<const Column> timeColumn; ///< The column that holds `times`, if one does.
    std::span<const double> times;            ///< NaN is missing.
    bool timesAreDates = false;               ///< Then they are seconds since 1970.
    bool timesHaveClock = false;
    /// When each label became known, where a column says so.
    std::span<const double> labelTimes;
    std::string labelTimeColumn;
    /// One day in the unit of `times`; unknown for a numeric column whose unit was not given.
    std::optional<double> dayLength;
    /// Null unless the rows can be placed on days.
    std::shared_ptr<const Timeline> timeline;
    std::optional<UnripeDays> unripe;

    /// Numbered from 0 without gaps. A record with no group value, or a stand-in, is a group of
    /// its own.
    std::vector<std::uint32_t> groups;
    /// The same for the other columns on whose values positives come in runs, such as a terminal.
    std::vector<std::vector<std::uint32_t>> otherOwners;
    /// The values of the column that gives the folds, numbered from 0 in ascending order.
    std::vector<std::uint32_t> givenFolds;
    Copies copies;
    /// The condition that chose these rows, and all the rows that it chose them from. Empty and
    /// null unless this is a part. The whole has no copies, groups or folds.
    std::string where;
    std::shared_ptr<const Dataset> whole;
    /// Only for a project's results, which have no cells: the rows on which its rules fired.
    std::optional<std::map<std::string, RowSet>> storedRules;

    /// Holds whatever the spans above show that the table does not.
    std::vector<std::shared_ptr<const void>> owned;

    [[nodiscard]] const Dataset& allRows() const { return whole ? *whole : *this; }
    /// The table's, and for a part its condition: "log.csv where amount > 500".
    [[nodiscard]] std::string name() const;

    /// For each row, a number that it shares with the rows that are one draw with it: its group, or
    /// else its copies.
    [[nodiscard]] std::span<const std::uint32_t> units() const {
        return groups.empty() ? copies.firstOf : groups;
    }
    /// Without the spare ones, unless there are no others.
    [[nodiscard]] std::size_t featureCount() const;
    /// Null for a feature of the table's own columns.
    [[nodiscard]] const HistoryFeature* historyBehind(const Feature& feature) const;
    /// The same, or else those that a new column is made from.
    [[nodiscard]] std::vector<const HistoryFeature*> historyUsedBy(const Feature& feature) const;
    /// Of a labelled row, what was known at that time: 0, 1 or `noLabel`.
    [[nodiscard]] std::uint8_t labelAsOf(Row row, double time) const {
        return labelTimes.empty()
                   ? labels[row]
                   : Label{labels[row], labelTimes[row]}.asOf(time, plan.history.unreported);
    }

    /// In days: also the gap between training and testing.
    [[nodiscard]] double labelDelay() const { return plan.history.labelDelay; }
    [[nodiscard]] bool hasHistory() const { return !plan.history.features.empty(); }
    /// For each row 0, 1 or `noLabel`; empty without a label.
    [[nodiscard]] std::vector<std::uint8_t> labelsOrNone() const;
    [[nodiscard]] bool hasLabel() const { return !labelColumn.empty(); }
};

/// While `roles.positive` is unset, the result is that of a table with no label. With a condition
/// it is the part that meets it, after history and new columns are derived from all rows.
[[nodiscard]] Dataset makeDataset(std::shared_ptr<const Table> table, const Roles& roles,
                                  std::stop_token stop = {}, const Progress& progress = {},
                                  const std::string& where = {});
/// The same with `guessRoles(table, choices)`.
[[nodiscard]] Dataset makeDataset(Table table, const RoleChoices& choices = {},
                                  std::stop_token stop = {});

/// Sets the timeline from the times, if their unit is known.
void placeOnDays(Dataset& data);

/// Throws unless the rows can be placed on days; `purpose` begins the message.
void requireDays(const Dataset& data, std::string_view purpose);

/// A value of the time column as a date, or as "day 3".
[[nodiscard]] std::string formatTime(const Dataset& data, double time);
/// "2018-07-25 to 2018-07-31", naming the last day that the span includes.
[[nodiscard]] std::string formatSpan(const Dataset& data, TimeSpan span);

} // namespace fraudlens
