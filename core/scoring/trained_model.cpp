#include "core/scoring/trained_model.h"

#include "core/base/error.h"
#include "core/evaluation/fit.h"
#include "core/fitting/encode.h"
#include "core/table/expression_text.h"
#include "core/thresholds/goal_words.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <utility>

namespace fraudlens {

namespace {

/// Sets the columns that a file must have, and the second files that some of them came from.
void requireColumns(TrainedModel& model, const Table& table, std::vector<std::string> names) {
    const auto isNeeded = [&](const std::string& name) {
        return std::ranges::count(names, name) > 0;
    };
    model.additions.clear();
    for (Addition addition : table.additions | std::views::reverse) {
        std::erase_if(addition.columns, [&](const auto& column) { return !isNeeded(column.name); });
        if (addition.kind == Addition::Kind::Positives || !addition.columns.empty()) {
            // One lookup table may give the key of the next.
            const bool lookedUp = std::ranges::any_of(table.additions, [&](const Addition& other) {
                return std::ranges::count(other.columns, addition.key,
                                          &Addition::AddedColumn::name) > 0;
            });
            if (lookedUp) {
                names.push_back(addition.key);
            }
            model.additions.insert(model.additions.begin(), std::move(addition));
        }
    }
    model.columns.clear();
    for (const Column& column : table.columns) {
        if (isNeeded(column.name)) {
            model.columns.push_back(column.spec());
        }
        std::set<int> zones;
        for (Row row = 0; column.kind == ColumnKind::DateTime && row < column.marks.size(); ++row) {
            if (!column.isMissing(row)) {
                zones.insert(column.marks[row]);
            }
        }
        if (!zones.empty()) {
            model.zones[column.name].assign(zones.begin(), zones.end());
        }
    }
}

RoleChoices choicesToKeep(const Table& table, const Roles& roles, const FeaturePlan& plan) {
    RoleChoices choices = roles.choices;
    // Later files have only the columns that the model needs.
    choices.newColumns.clear();
    for (const ComputedColumn& column : plan.computed) {
        choices.newColumns.push_back({column.name, textOf(column.expression, Quoting::Always)});
    }
    for (std::size_t place = 0; place < roles.columns.size(); ++place) {
        const ColumnRole& part = roles.columns[place];
        const bool unsafe = part.concern == Concern::Future || part.concern == Concern::Leak ||
                            part.concern == Concern::Score;
        if (unsafe && !part.feature) {
            choices.ignore.push_back(table.columns[place].name);
        }
    }
    return choices;
}

TrainedModel fitAt(const Splitter& splitter, const Entry& entry, const Policy& policy,
                   const std::stop_token& stop) {
    const Dataset& data = splitter.data();
    const Table& table = *data.table;
    std::vector<Row> rows = splitter.finalRows();
    std::optional<TimeSpan> period = splitter.finalSpan();
    PredictorPtr fitted = fitFinal(splitter, entry, stop, [&](std::span<const Row> chosen) {
        if (period && chosen.size() < rows.size()) {
            const Row first =
                std::ranges::min(chosen, {}, [&](Row row) { return data.times[row]; });
            period->start = data.timeline->dayStart(data.times[first]);
        }
        rows.assign(chosen.begin(), chosen.end());
    });
    TrainedModel model{
        .entry = entry,
        .fitted = std::move(fitted),
        .policy = policy,
        .labelRule = data.roles.labelRule,

        .usual = {.decimal = table.resolved.decimal, .dateOrder = table.resolved.dateOrder},
        .wording = data.wording,
        .trainedOn = table.name,
        .where = data.where,
        .period = period ? std::optional(daysOf(data, *period)) : std::nullopt,
        .trainingFingerprint = table.fingerprint,
        .trainingRows = rows.size()};
    model.group = data.roles.group ? table.columns[*data.roles.group].name : "";

    model.payments = table.payments;
    if (!table.payments.key.empty()) {
        std::vector<std::string> telling = data.plan.time.all();
        telling.insert(telling.end(),
                       {table.payments.key, table.payments.status, table.payments.owner});
        std::erase(telling, "");
        for (const std::string& name : telling) {
            model.paymentColumns.push_back(table.columns[table.require(name)].spec());
        }
    }
    if (data.hasLabel()) {
        model.label = table.columns[table.require(data.labelColumn)].spec();
    }
    const std::vector<FeatureSpec> specs = model.fitted->features();
    model.plan = data.plan.narrowedTo(specs);
    model.choices = choicesToKeep(table, data.roles, model.plan);
    if (data.roles.labelTime && !table.columns[*data.roles.labelTime].isCoded()) {
        model.labelTime = table.columns[*data.roles.labelTime].spec();
    }
    requireColumns(model, *data.allRows().table, model.plan.columnsFor(specs));
    model.profiles.resize(specs.size());
    parallelFor(specs.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        model.profiles[index] =
            makeProfile(*std::ranges::find(data.features, specs[index], &Feature::spec), rows);
    });
    return model;
}

TrainedModel fitValidated(const Comparison& comparison, const Standing& standing,
                          const std::optional<Policy>& stated, const std::stop_token& stop) {
    const Dataset& data = *comparison.data;
    const Tuning& tuning = *standing.tuning;
    if (!standing.result.complete()) {
        throw InputError(entryName(standing.result.entry) +
                         " has not run on every fold. Finish the run first.");
    }
    if (!stated && !tuning.choice.met) {
        throw InputError(unmetSentence(tuning, data.wording, comparison.aim));
    }
    TrainedModel model = fitAt(Splitter(data, *comparison.plan), standing.result.entry,
                               tuning.policyAt(stated), stop);
    model.reviewCost = comparison.aim.reviewCost;
    model.trueShare = comparison.aim.trueShare;
    if (!stated) {
        model.dailyBudget =
            comparison.aim.goal.isDaily() ? std::optional(comparison.aim.goal.value) : std::nullopt;
        model.goal = comparison.aim.goal;
    }
    const std::optional<Calibration> own = model.fitted->calibration();
    model.calibration = (own ? *own : calibrate(tuning.tested->ranked, data.labels))
                            .forShare(comparison.aim.trueShare);
    model.promise = {tuning.expected(data, stated),
                     comparison.plan->summary,
                     standing.areas.averagePrecision.mean,
                     standing.areas.averagePrecision.std,
                     !stated && tuning.checked,
                     stated ? std::nullopt : std::optional(tuning.goalMet()),
                     !tuning.tested->beatsChance};
    model.promise->alertRate = !stated && tuning.newestAlertRate
                                   ? *tuning.newestAlertRate
                                   : model.promise->counts.alertRate();
    return model;
}

/// It is validated on the same splits. Where it cannot follow the goal, it raises as many alerts as
/// the model does.
TrainedModel fitTwin(const Comparison& comparison, const Standing& standing,
                     const std::optional<Policy>& stated, const std::stop_token& stop,
                     const RunListener& listener) {
    const Entry entry = twinOf(standing.result.entry);
    const Standing* known = comparison.find(entry.id);
    std::vector<ModelResult> results = resume(
        *comparison.data, *comparison.plan,
        {known != nullptr ? known->result : emptyResult(*comparison.plan, entry)}, listener, stop);
    if (!results.front().failure.empty()) {
        throw InputError("The fallback model without history failed: " + results.front().failure);
    }
    const Comparison without = compare(comparison.data, comparison.plan, std::move(results),
                                       comparison.aim, nullptr, stop);
    const Tuning& tuning = *without.standings.front().tuning;
    std::optional<Policy> policy;
    if (stated || !tuning.choice.met) {
        const ThresholdChoice asMany =
            choose(tuning.curve, alertBudget(standing.tuning->pointAt(stated).counts.alerts()));
        policy = asMany.met ? Policy{asMany.point.threshold} : Policy();
    }
    return fitValidated(without, without.standings.front(), policy, stop);
}

} // namespace

std::optional<double> TrainedModel::trainedUntil() const {
    if (history) {
        return history->rows.times.back();
    }
    if (!period) {
        return std::nullopt;
    }
    const double day = plan.history.day;
    return std::nextafter((period->dates ? period->last : period->last * day) + day, 0.0);
}

double TrainedModel::labelDelay() const {
    const bool byTime = promise && promise->validation.protocol == Protocol::ByTime;
    return history || !byTime ? plan.history.labelDelay : promise->validation.days.gap;
}

TrainedModel train(const Splitter& splitter, const Entry& entry, const Policy& policy,
                   const std::stop_token& stop) {
    return fitAt(splitter, splitter.data().hasHistory() ? twinOf(entry) : entry, policy, stop);
}

TrainedModel train(const Comparison& comparison, const Standing& standing,
                   const std::optional<Policy>& stated, const std::stop_token& stop,
                   const RunListener& listener) {
    TrainedModel model = fitValidated(comparison, standing, stated, stop);
    if (model.plan.history.features.empty()) {
        return model;
    }
    const Dataset& data = *comparison.data;
    model.history =
        std::make_shared<const KeptHistory>(keepHistory(data.allRows(), model.plan.history, stop));
    if (std::ranges::none_of(data.features, [&](const Feature& feature) {
            return data.historyUsedBy(feature).empty();
        })) {
        return model;
    }
    model.twin =
        std::make_shared<const TrainedModel>(fitTwin(comparison, standing, stated, stop, listener));
    std::vector<std::string> names;
    std::ranges::transform(model.columns, std::back_inserter(names), &ColumnSpec::name);
    std::ranges::transform(model.twin->columns, std::back_inserter(names), &ColumnSpec::name);
    requireColumns(model, *data.allRows().table, std::move(names));
    return model;
}

} // namespace fraudlens
