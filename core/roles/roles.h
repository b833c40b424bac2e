#pragma once

#include "core/roles/amounts.h"
#include "core/roles/event_time.h"
#include "core/table/table.h"
#include "core/table/value_list.h"

#include <map>
#include <span>
#include <stop_token>

namespace fraudlens {

enum class Role { Label, Amount, Time, Group, Fold, Feature, Ignored, LabelTime };
enum class TimeUnit { Seconds, Hours, Days, Milliseconds };

/// "label", "amount"…, and "seconds", "hours", "days", "milliseconds".
[[nodiscard]] std::string_view nameOf(Role role);
[[nodiscard]] std::string_view nameOf(TimeUnit unit);
[[nodiscard]] TimeUnit parseTimeUnit(std::string_view name);

inline constexpr double defaultLabelDelay = 7; ///< In days.

/// The lengths of the history windows, in hours and ascending, and as "1h,1d,7d,30d".
[[nodiscard]] std::vector<double> defaultHistoryWindows();
[[nodiscard]] std::vector<double> parseWindows(std::string_view text);
[[nodiscard]] std::string windowsText(std::span<const double> hours);
/// An impossible one is an InputError.
[[nodiscard]] double checkedLabelDelay(double days);
/// Whether a name has the form of a history feature's, such as `card_count_7d`.
[[nodiscard]] bool isHistoryName(const Table& table, std::string_view name);
/// What is measured of a free text, as the names of its spare features end.
namespace text_measure {
inline constexpr std::string_view length = " (length)";
inline constexpr std::string_view digits = " (share of digits)";
inline constexpr std::string_view capitals = " (share of capitals)";
inline constexpr std::string_view domain = " (domain)";
} // namespace text_measure
/// Whether a name is a column's with one of those endings.
[[nodiscard]] bool isTextMeasureName(const Table& table, std::string_view name);
/// "card" for `cc_num`; empty unless the name says what kind of entity it is.
[[nodiscard]] std::string entityNoun(const std::string& column);

/// A column that the user works out from others.
struct NewColumn {
    std::string name;
    std::string formula; ///< A term or a condition.

    bool operator==(const NewColumn&) const = default;
};

/// What the user stated, by column name. Whatever is unset is guessed. An empty name says that no
/// column has the role, as does "none" in a table with no such column.
struct RoleChoices {
    std::optional<std::string> label;
    std::optional<std::string> positive;
    std::optional<std::string> amount;
    std::optional<std::string> time;
    std::optional<TimeUnit> timeUnit;
    std::optional<std::string> group;
    std::optional<std::string> foldColumn;
    std::vector<std::string> features; ///< If there are any, only these are features.
    std::vector<std::string> ignore;   ///< No features; an amount, time or group keeps that role.
    std::vector<std::string> keep;     ///< Features, whatever would be guessed.
    bool allLabelsIn = false;          ///< Even if the newest days hold few positives.
    /// The columns that are being compared as scores. They follow the ticked entries.
    std::vector<std::string> scores;
    std::optional<std::string> negative; ///< All other values are positive.
    std::optional<std::string>
        unlabelled; ///< The value of rows that nobody inspected; empty for none.
    std::optional<std::string> labelTime;
    std::optional<double> labelDelay;
    std::optional<std::string> currency;
    std::map<std::string, double> rates; ///< What one of each currency is worth.
    std::optional<std::vector<std::string>> entities;
    std::vector<double> windows; ///< Of history, in hours; empty for the usual ones.
    bool noHistory = false;
    std::optional<std::string> id;     ///< The payments' key.
    std::vector<NewColumn> newColumns; ///< Each may use those before it.
    /// For rules. Any that is not among them is read from its file.
    std::vector<ValueList> lists;

    [[nodiscard]] bool makesColumn(std::string_view name) const;
    bool operator==(const RoleChoices&) const = default;
};

/// Why a guess would leave a column out of the features.
enum class Concern { None, Identifier, Constant, Leak, Future, RawTime, Group, Score };

struct ColumnRole {
    Role role = Role::Feature;
    bool feature = true;             ///< The amount and the time can be features too.
    std::string reason;              ///< One sentence.
    Concern concern = Concern::None; ///< It stays when the user keeps the column all the same.
    std::string objection;           ///< The concern in one sentence.
    bool rowId = false;              ///< It tells even the copies of a record apart.

    bool givesLabelAway = false; ///< Beyond doubt.
    bool freeText = false; ///< No feature itself, but its length and the like are safe to use.
    bool entity = false;   ///< History is gathered by its values.

    bool operator==(const ColumnRole&) const = default;
};

struct LabelClass {
    std::string value;
    std::size_t count = 0;

    bool operator==(const LabelClass&) const = default;
};

/// How a label's cells become classes.
struct LabelRule {
    std::string value;   ///< The positive one,
    bool allBut = false; ///< or the only one that is not.
    bool blankIsNegative = false;
    /// The classes are yes and no, so any other spelling of those means the same.
    bool truth = false;
    std::string unlabelled; ///< A value that is no label; may be empty.

    bool operator==(const LabelRule&) const = default;
};

/// A value of the group column that names nobody, such as `guest`.
struct StandIn {
    std::string value;
    Row firstRow = 0;
    std::size_t count = 0;
    bool byName = false; ///< Its text says so, and not only its count.

    bool operator==(const StandIn&) const = default;
};

/// Every column's part, stated or guessed. The numbers are places in Table::columns.
struct Roles {
    RoleChoices choices; ///< What was stated.
    std::optional<std::size_t> label;
    std::vector<LabelClass> classes; ///< The label's values, the commonest first.
    /// One of `classes`, or "not normal". Unset when the user must pick, or there are not two.
    std::optional<std::string> positive;
    std::size_t uninspected = 0; ///< Rows with the rule's `unlabelled` value.
    LabelRule labelRule;
    std::string positiveReason;
    bool labelIsDoubtful = false;
    std::optional<std::size_t> labelTime;
    std::optional<std::size_t> amount;
    AmountRule amountRule;
    std::optional<std::size_t> currency;
    std::optional<std::size_t> time; ///< The lead of `timeParts`.
    TimeParts timeParts;
    std::optional<TimeUnit> timeUnit;
    std::optional<std::size_t> group;
    std::vector<StandIn> standIns;
    bool groupOwnsLabel = false;
    std::vector<std::size_t> entities;
    std::optional<std::size_t> foldColumn;
    std::vector<ColumnRole> columns;

    bool operator==(const Roles&) const = default;
};

/// An unknown name, or a column that cannot play its stated role, is an InputError.
[[nodiscard]] Roles guessRoles(const Table& table, const RoleChoices& choices = {},
                               std::stop_token stop = {});

/// Only the label, the amount and the time, which say how lines make payments and what a list's
/// dates mean. Stated columns that the table does not have yet are passed over.
enum class WithLabel { No, Yes };
[[nodiscard]] Roles guessEventRoles(const Table& table, const RoleChoices& choices,
                                    WithLabel withLabel, std::stop_token stop = {});

/// The same roles, with their counts and places in a part of the table that they were guessed on.
[[nodiscard]] Roles rolesInPart(Roles roles, const Table& part);

inline constexpr std::uint8_t noLabel = 2;

/// The same for every spelling of one value of a label.
[[nodiscard]] std::string labelKey(std::string_view value, const LabelRule& rule);

/// For each row: 1 if it holds the positive value, `noLabel` if it is missing, else 0.
[[nodiscard]] std::vector<std::uint8_t> labelsOf(const Column& column, const LabelRule& rule,
                                                 const std::stop_token& stop = {});

/// Why there are no two classes to tell apart; empty if there are.
[[nodiscard]] std::string labelProblem(const Table& table, const Roles& roles);

/// Throws the InputError that says why there are no two classes to tell apart, if there are none.
void requireLabels(const Table& table, const Roles& roles);

/// The choices after the user gives one column a role, which it takes from any other column.
[[nodiscard]] RoleChoices withRole(const Table& table, const Roles& roles, std::size_t column,
                                   Role role);

/// The choices after the user switches one column on or off as a feature. An amount or a time
/// keeps that role.
[[nodiscard]] RoleChoices withFeature(const Table& table, const Roles& roles, std::size_t column,
                                      bool feature);
/// The choices that are left when a column is gone.
[[nodiscard]] RoleChoices withoutColumn(RoleChoices choices, const std::string& name);
[[nodiscard]] RoleChoices withEntity(const Table& table, const Roles& roles, std::size_t column,
                                     bool entity);

} // namespace fraudlens
