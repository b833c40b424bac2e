#pragma once

// How the types that both models and projects hold are stored.

#include "core/archive/json_fields.h"
#include "core/features/wording.h"
#include "core/ledger/label.h"
#include "core/roles/roles.h"
#include "core/splits/plan_summary.h"
#include "core/thresholds/goal.h"
#include "core/thresholds/policy_rules.h"

namespace fraudlens {

/// JSON has no infinity, so "no alerts" is stored as a word.
inline nlohmann::json storedThreshold(double threshold) {
    return threshold == noAlertsThreshold ? nlohmann::json("none") : nlohmann::json(threshold);
}

inline double readThreshold(const nlohmann::json& json) {
    return json == "none" ? noAlertsThreshold : json.get<double>();
}

inline nlohmann::json storedGoal(const std::optional<Goal>& goal) {
    return goal ? nlohmann::json(goalText(*goal)) : nlohmann::json();
}

inline std::optional<Goal> readGoal(const nlohmann::json& json) {
    return json.is_null() ? std::nullopt : std::optional(parseGoal(json.get<std::string>()));
}

template <>
struct StoredNames<Decision> {
    static constexpr std::array names{"allow", "review", "block"};
};

template <>
struct StoredFields<PolicyRule> {
    static void visit(auto& rule, auto field) {
        field("action", rule.action);
        field("condition", rule.condition);
        field("name", rule.name);
    }
};

template <>
struct StoredFields<ValueList> {
    static void visit(auto& list, auto field) {
        field("file", list.source.file);
        field("column", list.source.column);
        field("term", list.source.term);
        field("values", list.values);
        field("since", list.since);
    }
};

template <>
struct StoredNames<ColumnKind> {
    static constexpr std::array names{"number", "category", "datetime", "text"};
};
template <>
struct StoredNames<DecimalMark> {
    static constexpr std::array names{"point", "comma"};
};
template <>
struct StoredNames<DateOrder> {
    static constexpr std::array names{"day-first", "month-first"};
};

template <>
struct StoredFields<Wording> {
    static void visit(auto& words, auto field) {
        field("positive", words.positive);
        field("positives", words.positives);
        field("negatives", words.negatives);
        field("groups", words.groups);
    }
};

template <>
struct StoredNames<Protocol> {
    static constexpr std::array names{"automatic", "folds", "hold-out", "given-folds", "by-time"};
};

template <>
struct StoredFields<WindowDays> {
    static void visit(auto& days, auto field) {
        field("train", days.train);
        field("gap", days.gap);
        field("test", days.test);
    }
};

template <>
struct StoredNames<Unreported> {
    static constexpr std::array names{"negative", "unlabelled"};
};

template <>
struct StoredFields<AmountRule> {
    static void visit(auto& rule, auto field) {
        field("unit", rule.unit);
        field("refunds", rule.refunds);
    }
};

template <>
struct StoredFields<NewColumn> {
    static void visit(auto& column, auto field) {
        field("name", column.name);
        field("formula", column.formula);
    }
};

/// Those that a model keeps for its retraining. Its new columns are also those that it scores with.
template <>
struct StoredFields<RoleChoices> {
    static void visit(auto& choices, auto field) {
        field("time", choices.time);
        field("time_unit", choices.timeUnit);
        field("features", choices.features);
        field("ignore", choices.ignore);
        field("keep", choices.keep);
        field("currency", choices.currency);
        field("rates", choices.rates);
        field("entities", choices.entities);
        field("history_hours", choices.windows);
        field("no_history", choices.noHistory);
        field("new_columns", choices.newColumns);
        field("lists", choices.lists);
    }
};

template <>
struct StoredFields<DaySpan> {
    static void visit(auto& span, auto field) {
        field("first", span.first);
        field("last", span.last);
        field("dates", span.dates);
    }
};

template <>
struct StoredFields<PlanSummary> {
    static void visit(auto& plan, auto field) {
        field("protocol", plan.protocol);
        field("splits", plan.splits);
        field("repeats", plan.repeats);
        field("test_share", plan.testShare);
        field("groups_whole", plan.groupsWhole);
        field("copies_apart", plan.copiesApart);
        field("days", plan.days);
        field("tested", plan.tested);
        field("short_of_training", plan.shortOfTraining);
        field("windows_passed_over", plan.windowsPassedOver);
        field("known_groups_dropped", plan.knownGroupsDropped);
        field("undated_rows", plan.undatedRows);
    }
};

} // namespace fraudlens
