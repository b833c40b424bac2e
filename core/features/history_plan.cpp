#include "core/features/history_plan.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/features/wording.h"
#include "core/roles/currencies.h"
#include "core/roles/groups.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

constexpr auto measureNames = std::to_array<std::string_view>(
    {"count", "mean", "ratio", "peak_ratio", "trend", "hours_since_last", "known", "risk",
     "days_since_positive", "run", "run_days", "count", "first", "served"});

bool isSwitchedOff(const Roles& roles, const std::string& name) {
    return findName(roles.choices.ignore, name).has_value();
}

/// A kind of shop or a country: no entity, but a card's first use of one tells something.
bool isKindOfUse(const Column& column, const ColumnRole& part) {
    return part.feature && !part.entity && column.isCoded() && column.levels.size() > 2 &&
           NameWords(column.name).has("category mcc country channel type");
}

class Planner {
public:
    Planner(const Table& table, const Roles& roles, double day)
        : table_(table), roles_(roles),
          plan_{.day = day, .labelDelay = roles.choices.labelDelay.value_or(defaultLabelDelay)},
          windows_(roles.choices.windows.empty() ? defaultHistoryWindows()
                                                 : roles.choices.windows) {}

    HistoryPlan plan() && {
        constexpr std::size_t mostKindsOfUse = 2;
        if (roles_.amount && !isSwitchedOff(roles_, table_.columns[*roles_.amount].name)) {
            plan_.amount = table_.columns[*roles_.amount].name;
            if (mixedCurrencies(table_, roles_)) {
                plan_.currency = roles_.currency ? table_.columns[*roles_.currency].name : "";
            }
        }
        for (const std::size_t entity : roles_.entities) {
            addOwn(addKey(entity));
        }
        for (std::uint32_t other = 1; other < roles_.entities.size(); ++other) {
            addFirstUse(other);
            add(Measure::Served, 0, windows_.back(), other);
        }
        for (std::size_t column = 0; column < table_.columns.size() && !plan_.keys.empty() &&
                                     plan_.keys.size() < roles_.entities.size() + mostKindsOfUse;
             ++column) {
            if (isKindOfUse(table_.columns[column], roles_.columns[column])) {
                addFirstUse(addKey(column));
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

    void add(Measure measure, std::uint32_t key, double hours, std::uint32_t other = 0) {
        HistoryFeature feature{"", measure, key, other, hours};
        const std::string& own = plan_.keys[key].column;
        const std::string& theirs = plan_.keys[other].column;
        feature.name = fmt::format("{}_{}_{}",
                                   measure == Measure::Served ? theirs + "_" + own
                                   : feature.isOfPair()       ? own + "_" + theirs
                                                              : own,
                                   measureNames.at(static_cast<std::size_t>(measure)),
                                   windowsText({&hours, 1}));
        // A file that has such a column already keeps its own.
        if (!table_.find(feature.name) && (!feature.usesAmounts() || !plan_.amount.empty()) &&
            (!feature.usesLabels() || (hours >= 24 && roles_.positive))) {
            plan_.features.push_back(std::move(feature));
        }
    }

    void addOwn(std::uint32_t key) {
        using enum Measure;
        for (const Measure measure : {Count, Mean, Ratio, Known, Risk}) {
            for (const double hours : windows_) {
                if (measure != Ratio || hours > 24 || hours == windows_.back()) {
                    add(measure, key, hours);
                }
            }
        }
        for (const Measure measure : {PeakRatio, Trend, SinceLast, SincePositive, Run, RunAge}) {
            add(measure, key, windows_.back());
        }
    }

    void addFirstUse(std::uint32_t other) {
        add(Measure::PairCount, 0, windows_[windows_.size() > 1 ? windows_.size() - 2 : 0], other);
        add(Measure::FirstUse, 0, windows_.back(), other);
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
    using enum Measure;
    // A count grows until its window is full. A mean, or the time since something, settles sooner.
    const bool grows = feature.measure == Count || feature.measure == Known ||
                       feature.measure == Risk || feature.measure == PairCount ||
                       feature.measure == Served;
    const double settled =
        feature.measure == FirstUse || feature.measure == PeakRatio || feature.measure == Trend ? 14
                                                                                                : 7;
    return grows ? reachOf(feature)
                 : std::min(reachOf(feature), settled + (feature.usesLabels() ? labelDelay : 0));
}

std::vector<std::string> HistoryPlan::columns() const {
    std::vector<std::string> names{amount, currency.value_or("")};
    std::ranges::transform(keys, std::back_inserter(names), &HistoryKey::column);
    std::erase(names, "");
    return names;
}

HistoryPlan HistoryPlan::narrowedTo(std::span<const std::string> names) const {
    HistoryPlan narrow{.day = day, .labelDelay = labelDelay};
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
        feature.otherKey = feature.isOfPair() ? keep(feature.otherKey) : 0;
        // Scoring also tells rows apart by it.
        narrow.amount = amount;
        narrow.currency = feature.usesAmounts() ? currency : narrow.currency;
        narrow.features.push_back(std::move(feature));
    }
    return narrow;
}

HistoryPlan planHistory(const Table& table, const Roles& roles, double day) {
    const HistoryPlan all = Planner(table, roles, day).plan();
    std::vector<std::string> names;
    std::ranges::transform(all.features, std::back_inserter(names), &HistoryFeature::name);
    const RoleChoices& choices = roles.choices;
    for (const auto* list : {&choices.features, &choices.keep}) {
        for (const std::string& name : *list) {
            if (!table.find(name) && !findName(names, name)) {
                std::ranges::transform(table.columns, std::inserter(names, names.begin()),
                                       &Column::name);
                throw InputError(table.name + ": " + noSuchColumn(names, name));
            }
        }
    }
    std::erase_if(names, [&](const std::string& name) {
        return choices.noHistory || isSwitchedOff(roles, name) ||
               !(choices.features.empty() || findName(choices.features, name) ||
                 findName(choices.keep, name));
    });
    return all.narrowedTo(names);
}

HistoryWords wordsFor(const HistoryPlan& plan, const HistoryFeature& feature,
                      const Wording& wording) {
    const bool inDays = std::fmod(feature.hours, 24) == 0;
    const std::string window =
        inDays ? formatCount(feature.hours / 24, "day", "days")
               : formatNumber(feature.hours) + (feature.hours == 1 ? " hour" : " hours");
    const auto say = [&](fmt::string_view title, fmt::string_view phrase) {
        const auto fill = [&](fmt::string_view text) {
            return fmt::format(fmt::runtime(text), fmt::arg("n", "{}"), fmt::arg("window", window),
                               fmt::arg("share", "{%}"), fmt::arg("hours", feature.hours),
                               fmt::arg("days", feature.hours / 24 + plan.labelDelay),
                               fmt::arg("one", plan.keys[feature.key].noun),
                               fmt::arg("other", plan.keys[feature.otherKey].noun),
                               fmt::arg("fraud", wording.positive),
                               fmt::arg("frauds", wording.positives));
        };
        return HistoryWords{fill(title), fill(phrase)};
    };
    switch (feature.measure) {
    case Measure::Count:
        return say("{one}: rows in {window}", "{n} earlier rows for this {one} in {window}|1=1 "
                                              "earlier row for this {one} in {window}");
    case Measure::Mean:
        return say("{one}: mean amount, {window}",
                   "a mean amount of {n} for this {one} over {window}");
    case Measure::Ratio:
        return say("{one}: amount ÷ usual, {window}",
                   "{n} times this {one}'s usual amount ({window})");
    case Measure::PeakRatio:
        return say("{one}: amount ÷ largest, {window}",
                   "{n} times this {one}'s largest amount ({window})");
    case Measure::Trend:
        return say("{one}: recent ÷ usual amount", "recent amounts at {n}× this {one}'s usual");
    case Measure::SinceLast:
        return say("{one}: hours since last row",
                   "{n} hours since this {one}'s last row|{hours:.6g}=no earlier row for this "
                   "{one} in {window}");
    case Measure::Known:
        return say("{one}: labelled rows, {window}",
                   "{n} labelled rows for this {one} in {window}|1=1 labelled row for this {one} "
                   "in {window}");
    case Measure::Risk:
        return say("{one}: {fraud} rate, {window}",
                   "a known {fraud} rate of {share} for this {one} over {window}");
    case Measure::SincePositive:
        return say("{one}: days since {fraud}",
                   "{n} days since this {one}'s last known {fraud}|{days:.6g}=no recent known "
                   "{fraud} on this {one}");
    case Measure::Run:
        return say("{one}: {frauds} in a row",
                   "{n} known {frauds} in a row on this {one}|0=no run of {frauds} on this "
                   "{one}|1=a known {fraud} as this {one}'s newest label");
    case Measure::RunAge:
        return say("{one}: days of {fraud} run",
                   "{n} days into a run of {frauds} on this {one}|0=no lasting run of {frauds} on "
                   "this {one}");
    case Measure::PairCount:
        return say("{one} with {other}: rows in {window}",
                   "{n} earlier rows for this {one} with this {other} in {window}|1=1 earlier row "
                   "for this {one} with this {other} in {window}");
    case Measure::FirstUse:
        return say("{one}: first use of {other}", "this {one}'s repeat use of this {other}|this "
                                                  "{one}'s first use of this {other} in {window}");
    case Measure::Served:
        break;
    }
    return say("{other}: {one}s in {window}",
               "{n} {one}s on this {other} in {window}|1=1 {one} on this {other} in {window}");
}

} // namespace fraudlens
