#include "core/scoring/trained_model.h"

#include "core/base/error.h"
#include "core/evaluation/fit.h"
#include "core/features/feature_terms.h"
#include "core/fitting/encode.h"
#include "core/fitting/portfolio.h"
#include "core/fitting/rule_predictor.h"
#include "core/scoring/saved_rules.h"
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
    const std::vector<FeatureSpec> features = model.fitted->features();
    for (const Column& column : table.columns) {
        if (isNeeded(column.name)) {
            model.columns.push_back(column.spec());
        }
        const bool isLabelTime = model.labelTime && model.labelTime->name == column.name;
        const bool isFeature = std::ranges::count(features, column.name, &FeatureSpec::column) > 0;
        if ((isNeeded(column.name) || isLabelTime) && (!column.isCoded() || isFeature)) {
            model.spellings[column.name] = spellingOf(column);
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
        if (!isRuleColumn(column.name)) {
            choices.newColumns.push_back({column.name, textOf(column.expression, Quoting::Always)});
        }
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

/// Those that can be tested when history is missing.
std::vector<PolicyRule> rulesWithoutHistory(const Dataset& data, std::vector<PolicyRule> rules) {
    std::erase_if(rules, [&](const PolicyRule& rule) {
        const Expression condition = parseCondition(ruleScopeOf(data), rule.condition);
        return !data.plan.history.narrowedTo(data.plan.withInputs(columnsOf(condition)))
                    .features.empty();
    });
    return rules;
}

/// Those that show what is usual for a feature. While a log's windows fill, its history is lower
/// than it will ever be again, and every later week would seem to have moved.
std::vector<Row> usualRows(const Dataset& data, const Feature& feature, std::vector<Row> rows) {
    const HistoryFeature* history = data.historyBehind(feature);
    if (history == nullptr || !data.timeline || rows.empty()) {
        return rows;
    }
    constexpr double fewestDays = 7;
    const Timeline& timeline = *data.timeline;
    const double newest = data.times[std::ranges::max(
        rows, {}, [&](Row row) { return std::fmax(data.times[row], timeline.wholeDays().start); })];
    const double filled = std::min(timeline.wholeDays().start +
                                       data.plan.history.daysToFill(*history) * timeline.day(),
                                   newest - fewestDays * timeline.day());
    std::erase_if(rows, [&](Row row) { return data.times[row] < filled; });
    return rows;
}

void refuseBlockingByRuleScore(const Entry& entry, const Policy& policy) {
    if (entry.spec().ownPolicy && policy.blocksByScore()) {
        throw InputError(entryName(entry) +
                         " has no score to block at. Use a block rule (--block-if).");
    }
}

std::optional<double> dailyBudgetOf(const Aim& aim) {
    return aim.goal.isDaily() ? std::optional(aim.goal.value) : std::nullopt;
}

/// The rows that its history features will need, if it has any. Even a rule may ask for them.
std::shared_ptr<const KeptHistory> historyFor(const TrainedModel& model, const Dataset& data,
                                              const std::stop_token& stop) {
    if (model.plan.history.features.empty()) {
        return nullptr;
    }
    return std::make_shared<const KeptHistory>(
        keepHistory(data.allRows(), model.plan.history, stop));
}

TrainedModel fitAt(const Splitter& splitter, const Entry& entry, const Policy& policy,
                   const Aim& aim, const std::stop_token& stop) {
    const Dataset& data = splitter.data();
    const Table& table = *data.table;
    std::vector<Row> rows = splitter.finalRows();
    std::optional<TimeSpan> period = splitter.finalSpan();
    const RowsListener noteRows = [&](std::span<const Row> chosen) {
        if (period && chosen.size() < rows.size()) {
            const Row first =
                std::ranges::min(chosen, {}, [&](Row row) { return data.times[row]; });
            period->start = data.timeline->dayStart(data.times[first]);
        }
        rows.assign(chosen.begin(), chosen.end());
    };
    PredictorPtr fitted = entry.isRule() ? rulePredictor(ruleFeature(entry.subject))
                                         : fitFinal(splitter, entry, stop, noteRows);
    TrainedModel model{
        .entry = entry,
        .fitted = std::move(fitted),
        .policy = policy,
        .rules = aim.rules,
        .hasDecisions = aim.hasDecisions() || policy.blocksByScore(),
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
    const Table& whole = *data.allRows().table;
    model.foldsLines = whole.lineCount() > whole.rowCount;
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
    FeaturePlan plan = data.plan;
    std::vector<ValueList> lists;
    if (entry.isRule()) {
        addRuleColumn(plan, lists, data, entry.subject);
    }
    for (const PolicyRule& rule : aim.rules) {
        addRuleColumn(plan, lists, data, rule.condition);
    }
    model.plan = plan.narrowedTo(model.inputs());
    model.choices = choicesToKeep(table, data.roles, model.plan);
    model.choices.lists = std::move(lists);
    model.reviewCost = aim.reviewCost;
    model.blockCost = aim.blockCost;
    model.trueShare = aim.trueShare;
    if (data.roles.labelTime && !table.columns[*data.roles.labelTime].isCoded()) {
        model.labelTime = table.columns[*data.roles.labelTime].spec();
    }
    requireColumns(model, *data.allRows().table, model.plan.columnsFor(model.inputs()));
    const std::vector<Feature> features =
        entry.isRule() ? makeFeatures(plan, specs, data.table, data.derived) : data.features;
    model.profiles.resize(specs.size());
    parallelFor(specs.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        const Feature& feature = *std::ranges::find(features, specs[index], &Feature::spec);
        model.profiles[index] = makeProfile(feature, usualRows(data, feature, rows));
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
                               tuning.policyAt(stated), comparison.aim, stop);
    if (!stated) {
        model.dailyBudget = dailyBudgetOf(comparison.aim);
        model.goal = comparison.aim.goal;
        model.blockGoal = comparison.aim.blockGoal;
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
    if (model.mayBlock()) {
        model.promise->unblocked = tuning.expected(data, stated, Counted::Reviews);
    }
    return model;
}

/// It is validated on the same splits, without the rules that need history. Where it cannot follow
/// the goals, its policy is the most like the model's.
TrainedModel fitTwin(const Comparison& comparison, const Standing& standing, const Predictor& model,
                     const std::optional<Policy>& stated, const std::stop_token& stop,
                     const RunListener& listener) {
    Entry entry = twinOf(standing.result.entry);
    const Standing* known = comparison.find(entry.id);
    // With so few features a blend's budget would admit forests where the model has none, and take
    // ten times as long as the model.
    if (known == nullptr && entry.spec().blends && !holdsForests(model)) {
        entry.settings["exportable"] = 1;
    }
    std::vector<ModelResult> results = resume(
        *comparison.data, *comparison.plan,
        {known != nullptr ? known->result : emptyResult(*comparison.plan, entry)}, listener, stop);
    if (!results.front().failure.empty()) {
        throw InputError("The fallback model without history failed: " + results.front().failure);
    }
    Aim aim = comparison.aim;
    aim.rules = rulesWithoutHistory(*comparison.data, aim.rules);
    const bool losesAllowRule =
        std::ranges::any_of(comparison.aim.rules, [&](const PolicyRule& rule) {
            return rule.action == Decision::Allow && std::ranges::count(aim.rules, rule) == 0;
        });
    // It could block a payment that the lost rule protects, so it reviews instead.
    if (losesAllowRule) {
        aim.blockGoal = fixedThreshold(noAlertsThreshold);
        for (PolicyRule& rule : aim.rules) {
            rule.action = std::min(rule.action, Decision::Review);
        }
    }
    const Comparison without =
        compare(comparison.data, comparison.plan, std::move(results), aim, nullptr, stop);
    const Tuning& tuning = *without.standings.front().tuning;
    std::optional<Policy> policy;
    if (stated || !tuning.choice.met || aim.namesAScore()) {
        const Confusion counts = standing.tuning->countsAt(stated);
        const bool blocks = !losesAllowRule && standing.tuning->policyAt(stated).blocksByScore();
        policy = policyWithAlerts(
            tuning, counts.alerts(),
            blockThresholdAt(tuning, blocks ? counts.blocksAlone().precision() : std::nullopt));
    }
    TrainedModel twin = fitValidated(without, without.standings.front(), policy, stop);
    twin.dailyBudget = stated ? std::nullopt : dailyBudgetOf(aim);
    twin.hasDecisions = comparison.aim.hasDecisions() || (stated && stated->blocksByScore());
    return twin;
}

} // namespace

std::vector<FeatureSpec> TrainedModel::inputs() const {
    std::vector<FeatureSpec> specs = fitted->features();
    for (const PolicyRule& rule : rules) {
        specs.push_back(ruleFeature(rule.condition));
    }
    return specs;
}

bool TrainedModel::mayBlock() const {
    return policy.blocksByScore() || anyRuleDoes(rules, Decision::Block);
}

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
                   const Aim& aim, const std::stop_token& stop) {
    refuseBlockingByRuleScore(entry, policy);
    const Dataset& data = splitter.data();
    TrainedModel model = fitAt(splitter, data.hasHistory() ? twinOf(entry) : entry,
                               entry.spec().ownPolicy.value_or(policy), aim, stop);
    model.history = historyFor(model, data, stop);
    return model;
}

TrainedModel train(const Comparison& comparison, const Standing& standing,
                   const std::optional<Policy>& stated, const std::stop_token& stop,
                   const RunListener& listener) {
    refuseBlockingByRuleScore(standing.result.entry, stated.value_or(Policy()));
    TrainedModel model = fitValidated(comparison, standing, stated, stop);
    const Dataset& data = *comparison.data;
    model.history = historyFor(model, data, stop);
    if (!model.history) {
        return model;
    }
    const auto needsNoHistory = [&](const Feature& feature) {
        return data.historyUsedBy(feature).empty();
    };
    if (model.entry.isRule()
            ? rulesWithoutHistory(data, {{.condition = model.entry.subject}}).empty()
            : std::ranges::none_of(data.features, needsNoHistory)) {
        return model;
    }
    model.twin = std::make_shared<const TrainedModel>(
        fitTwin(comparison, standing, *model.fitted, stated, stop, listener));
    std::vector<std::string> names;
    std::ranges::transform(model.columns, std::back_inserter(names), &ColumnSpec::name);
    std::ranges::transform(model.twin->columns, std::back_inserter(names), &ColumnSpec::name);
    requireColumns(model, *data.allRows().table, std::move(names));
    return model;
}

} // namespace fraudlens
