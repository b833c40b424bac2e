#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace fraudlens {

enum class Role { Label, Amount, Time, Group, Fold, Feature, Ignored };
enum class TimeUnit { Seconds, Hours, Days, Milliseconds };

/// "label", "amount"…, and "seconds", "hours", "days", "milliseconds".
[[nodiscard]] std::string_view nameOf(Role role);
[[nodiscard]] std::string_view nameOf(TimeUnit unit);
[[nodiscard]] TimeUnit parseTimeUnit(std::string_view name);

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

    bool operator==(const RoleChoices&) const = default;
};

/// Why a guess would leave a column out of the features.
enum class Concern { None, Identifier, Constant, Leak, RawTime, Group, Score };

struct ColumnRole {
    Role role = Role::Feature;
    bool feature = true;             ///< The amount and the time can be features too.
    std::string reason;              ///< One sentence.
    Concern concern = Concern::None; ///< It stays when the user keeps the column all the same.
    std::string objection;           ///< The concern in one sentence.
    bool rowId = false;              ///< It tells even the copies of a record apart.

    bool operator==(const ColumnRole&) const = default;
};

struct LabelClass {
    std::string value;
    std::size_t count = 0;

    bool operator==(const LabelClass&) const = default;
};

/// A value of the group column that names nobody, such as `guest`.
struct StandIn {
    std::string value;
    Row firstRow = 0;
    std::size_t count = 0;

    bool operator==(const StandIn&) const = default;
};

/// Every column's part, stated or guessed. The numbers are places in Table::columns.
struct Roles {
    RoleChoices choices; ///< What was stated.
    std::optional<std::size_t> label;
    std::vector<LabelClass> classes; ///< The label's values, the commonest first.
    /// One of `classes`. Unset when the user must pick, or when there are not two classes.
    std::optional<std::string> positive;
    std::string positiveReason;
    std::optional<std::size_t> amount;
    std::optional<std::size_t> time;
    std::optional<TimeUnit> timeUnit;
    std::optional<std::size_t> group;
    std::vector<StandIn> standIns;
    std::optional<std::size_t> foldColumn;
    std::vector<ColumnRole> columns;

    bool operator==(const Roles&) const = default;
};

/// An unknown name, or a column that cannot play its stated role, is an InputError.
[[nodiscard]] Roles guessRoles(const Table& table, const RoleChoices& choices = {},
                               std::stop_token stop = {});

inline constexpr std::uint8_t noLabel = 2;

/// For each row: 1 if it holds the positive value, `noLabel` if it is missing, else 0.
[[nodiscard]] std::vector<std::uint8_t> labelsOf(const Column& column, std::string_view positive,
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

} // namespace fraudlens
