#include "core/roles/roles.h"

#include "core/base/format.h"
#include "core/roles/classes.h"
#include "core/table/name_words.h"
#include "core/table/spelling.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens {
namespace {

constexpr auto roleNames = std::to_array<std::string_view>(
    {"label", "amount", "time", "group", "fold", "feature", "ignored", "label time"});
constexpr auto unitNames =
    std::to_array<std::string_view>({"seconds", "hours", "days", "milliseconds"});

std::optional<std::string>* choiceFor(RoleChoices& choices, Role role) {
    switch (role) {
    case Role::Label:
        return &choices.label;
    case Role::LabelTime:
        return &choices.labelTime;
    case Role::Amount:
        return &choices.amount;
    case Role::Time:
        return &choices.time;
    case Role::Group:
        return &choices.group;
    case Role::Fold:
        return &choices.foldColumn;
    default:
        return nullptr;
    }
}

void forgetWishes(const Table& table, std::size_t column, RoleChoices& choices) {
    const bool listed = !choices.features.empty();
    for (auto* names : {&choices.features, &choices.ignore, &choices.keep}) {
        std::erase_if(*names, [&](const std::string& name) { return table.find(name) == column; });
    }
    // An empty list would mean every column.
    for (std::size_t other = 0; listed && choices.features.empty() && other < table.columns.size();
         ++other) {
        const std::string& name = table.columns[other].name;
        if (other != column && std::ranges::count(choices.keep, name) == 0 &&
            std::ranges::count(choices.ignore, name) == 0) {
            choices.ignore.push_back(name);
        }
    }
}

/// Frees a column of its role, which no other column is then guessed to have.
void vacate(const Roles& roles, std::size_t column, RoleChoices& choices) {
    const Role role = roles.columns[column].role;
    if (auto* choice = choiceFor(choices, role)) {
        *choice = "";
    }
    if (column == roles.foldColumn) {
        choices.foldColumn.reset();
    }
    if (role == Role::Label) {
        choices.positive.reset();
        choices.negative.reset();
        choices.unlabelled.reset();
    } else if (role == Role::Time) {
        choices.timeUnit.reset();
    }
}

/// A processor's export fills its dispute columns only for the disputed payments.
std::string disputeAdvice(const Table& table) {
    const Column* fullest = nullptr;
    for (const Column& column : table.columns) {
        if (NameWords(column.name).has(hint::dispute, hint::chargeback) &&
            2 * column.missing > table.rowCount &&
            column.missing < (fullest != nullptr ? fullest->missing : table.rowCount)) {
            fullest = &column;
        }
    }
    if (fullest == nullptr) {
        return "";
    }
    return fmt::format(" {0} is filled in only {1}. To take those as the positives, choose this "
                       "same file under “Labels from a list”, with the condition `{0}` is not null "
                       "(--positives-from, --positives-where).",
                       fullest->name,
                       formatCount(table.rowCount - fullest->missing, "row", "rows"));
}

/// An ignored column is never guessed to be the label, so such a label must be stated.
void pinLabel(const Table& table, const Roles& roles, RoleChoices& choices) {
    if (roles.label && !choices.label &&
        std::ranges::count(choices.ignore, table.columns[*roles.label].name) > 0) {
        choices.label = table.columns[*roles.label].name;
    }
}

} // namespace

std::string_view nameOf(Role role) {
    return roleNames.at(static_cast<std::size_t>(role));
}

std::string_view nameOf(TimeUnit unit) {
    return unitNames.at(static_cast<std::size_t>(unit));
}

TimeUnit parseTimeUnit(std::string_view name) {
    return parseSpelling<TimeUnit>(unitNames, name, "unit of time");
}

std::string labelProblem(const Table& table, const Roles& roles) {
    if (roles.positive) {
        return {};
    }
    if (!roles.label) {
        return roles.choices.label
                   ? "No column is the label."
                   : "No column looks like a label with two classes." + disputeAdvice(table);
    }
    const std::string& name = table.columns[*roles.label].name;
    const std::string classes = guessing::listClasses(roles.classes);
    if (roles.classes.empty()) {
        return fmt::format("The label {} is empty in every row.", name);
    }
    if (roles.classes.size() == 1) {
        return fmt::format("The label {} has only one class, {}, and two are needed.", name,
                           classes);
    }
    if (roles.classes.size() == 2) {
        return fmt::format("The label {} has two equally common classes, {}.", name, classes);
    }
    return fmt::format("The label {} has {} classes: {}.", name, roles.classes.size(), classes);
}

void requireLabels(const Table& table, const Roles& roles) {
    if (roles.positive) {
        return;
    }
    std::string_view advice;
    if (!roles.label) {
        advice = " Choose the label under Columns, or with --label; or add a list of the "
                 "positives, with --positives-from. Without one, \"fraudlens "
                 "unusual\" ranks the most unusual rows.";
    } else if (roles.classes.size() >= 2) {
        advice = " Pick the positive one on the Explore page, or with --positive or --negative.";
    }
    throw InputError(fmt::format("{}: {}{}", table.name, labelProblem(table, roles), advice));
}

RoleChoices withRole(const Table& table, const Roles& roles, std::size_t column, Role role) {
    RoleChoices choices = roles.choices;
    if (role == roles.columns[column].role) {
        return choices;
    }
    const std::string& name = table.columns[column].name;
    vacate(roles, column, choices);
    forgetWishes(table, column, choices);
    if (auto* choice = choiceFor(choices, role)) {
        *choice = name;
        if (role == Role::Label) {
            choices.positive.reset();
            choices.negative.reset();
            choices.unlabelled.reset();
        } else if (role == Role::Time) {
            choices.timeUnit.reset();
        }
    } else {
        (role == Role::Feature ? choices.keep : choices.ignore).push_back(name);
    }
    pinLabel(table, roles, choices);
    return choices;
}

Roles rolesInPart(Roles roles, const Table& part) {
    const auto rowsWith = [&](const std::string& value) {
        const std::vector<std::uint8_t> holds =
            labelsOf(part.columns[*roles.label], {.value = value});
        return static_cast<std::size_t>(std::ranges::count(holds, 1));
    };
    if (roles.positive) {
        for (LabelClass& one : roles.classes) {
            one.count = rowsWith(one.value);
        }
        roles.uninspected = roles.uninspected > 0 ? rowsWith(roles.labelRule.unlabelled) : 0;
    }
    for (StandIn& standIn : roles.standIns) {
        standIn.count = 0;
        for (Row row = 0; row < part.rowCount; ++row) {
            if (part.columns[*roles.group].text(row) == standIn.value && standIn.count++ == 0) {
                standIn.firstRow = row;
            }
        }
    }
    std::erase_if(roles.standIns, [](const StandIn& standIn) { return standIn.count == 0; });
    return roles;
}

bool RoleChoices::makesColumn(std::string_view name) const {
    return std::ranges::any_of(newColumns, [lower = lowerCase(name)](const NewColumn& column) {
        return lowerCase(column.name) == lower;
    });
}

RoleChoices withoutColumn(RoleChoices choices, const std::string& name) {
    for (auto* choice : {&choices.label, &choices.labelTime, &choices.amount, &choices.time,
                         &choices.group, &choices.foldColumn, &choices.currency, &choices.id}) {
        if (*choice == name) {
            choice->reset();
        }
    }
    for (auto* names : {&choices.features, &choices.ignore, &choices.keep}) {
        std::erase(*names, name);
    }
    if (choices.entities) {
        std::erase(*choices.entities, name);
    }
    return choices;
}

RoleChoices withFeature(const Table& table, const Roles& roles, std::size_t column, bool feature) {
    RoleChoices choices = roles.choices;
    const ColumnRole& part = roles.columns[column];
    if (feature == part.feature) {
        return choices;
    }
    if (column == roles.label || column == roles.labelTime || column == roles.foldColumn) {
        vacate(roles, column, choices);
    }
    const bool wasIgnored = choices.features.empty() && part.concern == Concern::None &&
                            std::ranges::count(choices.ignore, table.columns[column].name) > 0;
    forgetWishes(table, column, choices);
    // Switching a column off and on again leaves no trace.
    if (!(feature && wasIgnored)) {
        (feature ? choices.keep : choices.ignore).push_back(table.columns[column].name);
    }
    pinLabel(table, roles, choices);
    return choices;
}

} // namespace fraudlens
