#include "core/features/history_plan.h"

#include "core/base/error.h"
#include "core/features/wording.h"
#include "core/roles/currencies.h"
#include "core/roles/groups.h"
#include "core/roles/value_shapes.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

bool isSwitchedOff(const Roles& roles, const std::string& name) {
    return findName(roles.choices.ignore, name).has_value();
}

/// A kind of shop or a country: no entity, but a card's first use of one tells something.
bool isKindOfUse(const Column& column, const ColumnRole& part) {
    return part.feature && !part.entity && column.isCoded() && column.levels.size() > 2 &&
           NameWords(column.name).has(hint::kindOfUse);
}

class Planner {
public:
    Planner(const Table& table, const Roles& roles, HistoryPlan timing)
        : table_(table), roles_(roles), plan_(std::move(timing)),
          windows_(roles.choices.windows.empty() ? defaultHistoryWindows()
                                                 : roles.choices.windows) {}

    HistoryPlan plan() && {
        constexpr std::size_t mostKindsOfUse = 2;
        if (roles_.amount && !isSwitchedOff(roles_, table_.columns[*roles_.amount].name)) {
            plan_.amount = table_.columns[*roles_.amount].name;
            plan_.amountRule = roles_.amountRule;
            if (mixedCurrencies(table_, roles_)) {
                plan_.currency = roles_.currency ? table_.columns[*roles_.currency].name : "";
            }
        }
        for (const std::size_t entity : roles_.entities) {
            addMeasures(WindowOwner::Entity, addKey(entity));
        }
        for (std::uint32_t other = 1; other < roles_.entities.size(); ++other) {
            addMeasures(WindowOwner::Pair, 0, other);
            addMeasures(WindowOwner::Other, 0, other);
        }
        addEitherSide();
        for (std::size_t column = 0; column < table_.columns.size() && !plan_.keys.empty() &&
                                     plan_.keys.size() < roles_.entities.size() + mostKindsOfUse;
             ++column) {
            if (isKindOfUse(table_.columns[column], roles_.columns[column])) {
                addMeasures(WindowOwner::Pair, 0, addKey(column));
            }
        }
        return std::move(plan_);
    }

private:
    std::uint32_t addKey(std::size_t place) {
        const Column& column = table_.columns[place];
        const std::string noun = entityNoun(column.name);
        const bool nounIsFree =
            !noun.empty() && std::ranges::count(plan_.keys, noun, &HistoryKey::noun) == 0;
        HistoryKey& key =
            plan_.keys.emplace_back(HistoryKey{column.name, nounIsFree ? noun : column.name});
        // A value that is merely frequent may be a card under attack.
        for (const StandIn& standIn : guessing::standInsOf(column, {})) {
            if (roles_.columns[place].entity && standIn.byName) {
                key.standIns.push_back(standIn.value);
            }
        }
        return static_cast<std::uint32_t>(plan_.keys.size() - 1);
    }

    [[nodiscard]] std::string ownerName(const HistoryFeature& feature) const {
        const std::string& own = plan_.keys[feature.key].column;
        const std::string& theirs = plan_.keys[feature.otherKey].column;
        switch (feature.measure->kind().owner) {
        case WindowOwner::Pair:
            return own + "_" + theirs;
        case WindowOwner::Other:
            return theirs + "_" + own;
        case WindowOwner::Entity:
            break;
        }
        return feature.eitherSide ? own + "_either" : own;
    }

    void add(HistoryFeature feature) {
        feature.name = fmt::format("{}_{}_{}", ownerName(feature), feature.measure->columnWord,
                                   windowsText({&feature.hours, 1}));
        if (feature.usesLabels() && roles_.groupOwnsLabel &&
            (feature.eitherSide ||
             plan_.keys[feature.key].column == table_.columns[*roles_.group].name)) {
            return;
        }
        if (feature.usesReports() && !roles_.labelTime) {
            return;
        }
        // A file that has such a column already keeps its own.
        if (!table_.find(feature.name) && (!feature.usesAmounts() || !plan_.amount.empty()) &&
            (!feature.usesLabels() || (feature.hours >= 24 && roles_.positive))) {
            plan_.features.push_back(std::move(feature));
        }
    }

    /// For the first two entities that name the same parties.
    void addEitherSide() {
        const std::vector<std::size_t>& entities = roles_.entities;
        for (std::uint32_t other = 1; other < entities.size(); ++other) {
            for (std::uint32_t key = 0; key < other; ++key) {
                if (guessing::nameSameParties(table_.columns[entities[key]],
                                              table_.columns[entities[other]])) {
                    addMeasures(WindowOwner::Entity, key, other);
                    addMeasures(WindowOwner::Entity, other, key);
                    return;
                }
            }
        }
    }

    void addMeasures(WindowOwner owner, std::uint32_t key,
                     std::optional<std::uint32_t> other = {}) {
        for (const HistoryMeasure& measure : historyMeasures()) {
            if (measure.kind().owner != owner) {
                continue;
            }
            for (const double hours : measure.windows(windows_)) {
                add({.measure = &measure,
                     .key = key,
                     .otherKey = other.value_or(0),
                     .hours = hours,
                     .eitherSide = other && owner == WindowOwner::Entity});
            }
        }
    }

    const Table& table_;
    const Roles& roles_;
    HistoryPlan plan_;
    std::vector<double> windows_;
};

} // namespace

double HistoryPlan::reach() const {
    double furthest = 0;
    for (const HistoryFeature& feature : features) {
        furthest = std::max(furthest, reachOf(feature));
    }
    return furthest;
}

bool HistoryPlan::usesLabels() const {
    return std::ranges::any_of(features, &HistoryFeature::usesLabels);
}

double HistoryPlan::daysToFill(const HistoryFeature& feature) const {
    return std::min(reachOf(feature), feature.measure->daysToSettle + lagOf(feature));
}

std::vector<std::string> HistoryPlan::columns() const {
    std::vector<std::string> names{amount, currency.value_or("")};
    std::ranges::transform(keys, std::back_inserter(names), &HistoryKey::column);
    std::erase(names, "");
    return names;
}

HistoryPlan HistoryPlan::narrowedTo(std::span<const std::string> names) const {
    HistoryPlan narrow{.day = day, .labelDelay = labelDelay, .unreported = unreported};
    const auto keep = [&](std::uint32_t key) {
        const auto place = std::ranges::find(narrow.keys, keys[key]) - narrow.keys.begin();
        if (place == std::ssize(narrow.keys)) {
            narrow.keys.push_back(keys[key]);
        }
        return static_cast<std::uint32_t>(place);
    };
    for (HistoryFeature feature : features) {
        if (!findName(names, feature.name)) {
            continue;
        }
        feature.key = keep(feature.key);
        feature.otherKey = feature.hasOtherKey() ? keep(feature.otherKey) : 0;
        // Scoring also tells rows apart by it.
        narrow.amount = amount;
        narrow.amountRule = amountRule;
        narrow.currency = feature.usesAmounts() ? currency : narrow.currency;
        narrow.features.push_back(std::move(feature));
    }
    return narrow;
}

bool isWanted(const RoleChoices& choices, std::string_view name) {
    return !findName(choices.ignore, name) &&
           (choices.features.empty() || findName(choices.features, name) ||
            findName(choices.keep, name));
}

HistoryPlan planHistory(const Table& table, const Roles& roles, const HistoryPlan& timing,
                        std::string_view condition) {
    const HistoryPlan all = Planner(table, roles, timing).plan();
    std::vector<std::string> names;
    std::ranges::transform(all.features, std::back_inserter(names), &HistoryFeature::name);
    const RoleChoices& choices = roles.choices;
    for (const auto* list : {&choices.features, &choices.keep}) {
        for (const std::string& name : *list) {
            if (!table.find(name) && !findName(names, name) && !choices.makesColumn(name) &&
                !isTextMeasureName(table, name)) {
                std::ranges::transform(table.columns, std::inserter(names, names.begin()),
                                       &Column::name);
                throw InputError(table.name + ": " + noSuchColumn(names, name));
            }
        }
    }
    std::string formulas = lowerCase(condition);
    for (const NewColumn& column : choices.newColumns) {
        formulas += lowerCase(column.formula);
    }
    const Wording wording = wordingFor(table, roles);
    const auto isNamed = [&](const std::string& name) {
        return formulas.find(lowerCase(name)) != std::string::npos;
    };
    for (const HistoryFeature& feature : all.features) {
        if ((choices.noHistory || !isWanted(choices, feature.name)) && !isNamed(feature.name) &&
            !isNamed(specOf(all, feature, wording).shownName())) {
            std::erase(names, feature.name);
        }
    }
    return all.narrowedTo(names);
}

FeatureSpec specOf(const HistoryPlan& plan, const HistoryFeature& feature, const Wording& wording) {
    return {.name = feature.name,
            .column = feature.name,
            .kind = FeatureKind::History,
            .measure = feature.measure,
            .terms = {.one = plan.keys[feature.key].noun +
                             (feature.eitherSide ? " (on either side)" : ""),
                      .other = feature.isOfPair() ? plan.keys[feature.otherKey].noun : "",
                      .positive = wording.positive,
                      .positives = wording.positives,
                      .reach = {.hours = feature.hours, .days = plan.reachOf(feature)}}};
}

void restoreMeasure(FeatureSpec& spec, const HistoryPlan& plan, const Wording& wording) {
    const auto feature = std::ranges::find(plan.features, spec.column, &HistoryFeature::name);
    if (spec.kind == FeatureKind::History && feature != plan.features.end()) {
        spec = specOf(plan, *feature, wording);
    }
}

} // namespace fraudlens
