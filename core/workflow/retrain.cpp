#include "core/workflow/retrain.h"

#include "core/evaluation/fit.h"
#include "core/io/read_table.h"
#include "core/workflow/uses.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace fraudlens {
namespace {

/// It has the model's kinds of column, and says where they came from, so that the new model reads
/// files as the old one did.
std::shared_ptr<const Table> trainingTable(const BookTraining& training) {
    const TrainedModel& model = *training.model;
    ReadOptions read{.separator = ',',
                     .header = true,
                     .decimal = DecimalMark::Point,
                     .dateOrder = model.usual.dateOrder,
                     .encoding = "UTF-8"};
    for (const ColumnSpec& column : model.columns) {
        read.kinds[column.name] = column.kind;
    }
    Table table = readTableText("the case book", training.csv, read);
    review::requireIntact(table.rowCount == training.scores.size());
    table.resolved.decimal = model.usual.decimal;
    table.payments = table.find(model.payments.key) ? model.payments : PaymentRule();
    table.additions = model.additions;
    const auto list =
        std::ranges::find(table.additions, Addition::Kind::Positives, &Addition::kind);
    if (list != table.additions.end()) {
        list->columns = {{training.label, ""}, {training.labelTime, list->list.date}};
    }
    return std::make_shared<const Table>(std::move(table));
}

RoleChoices trainingChoices(const BookTraining& training, const Table& table) {
    const TrainedModel& model = *training.model;
    RoleChoices choices = model.choices;
    for (std::vector<std::string>* names : {&choices.ignore, &choices.keep, &choices.features}) {
        std::erase_if(*names, [&](const std::string& name) {
            return name == training.labelTime ||
                   (!table.find(name) && !isHistoryName(table, name) && !choices.makesColumn(name));
        });
    }
    const auto ifPresent = [&](const std::string& name) { return table.find(name) ? name : ""; };
    choices.label = training.label;
    choices.positive = "1";
    choices.labelTime = training.hasLabelTimes ? training.labelTime : "";
    choices.labelDelay = model.labelDelay();
    choices.amount = ifPresent(model.plan.amount);
    choices.group = ifPresent(model.group);
    return choices;
}

Retraining::Side sideInUse(const BookTraining& training, const Dataset& data,
                           const SplitPlan& plan) {
    Retraining::Side side;
    for (const Split& window : plan.reported()) {
        std::vector<double> scores;
        for (const Row row : window.test) {
            scores.push_back(training.scores[row]);
            side.counts.add(data.labels[row] == 1, training.decisions[row],
                            data.amounts.empty() ? 0 : data.amounts[row]);
        }
        side.averagePrecisions.push_back(
            ThresholdCurve(rankedRows(scores, window.test), data.labels).areas().averagePrecision);
    }
    return side;
}

/// The rows from the desk's first block on. Those that it blocked have no label unless they were
/// reported, so on the labelled rows every block looks right.
std::vector<Row> rowsSinceBlocking(const BookTraining& training, const Dataset& data) {
    std::vector<Row> rows = firstRows(training.decisions.size());
    double first = std::numeric_limits<double>::infinity();
    for (const Row row : rows) {
        first =
            training.decisions[row] == Decision::Block ? std::fmin(first, data.times[row]) : first;
    }
    std::erase_if(rows,
                  [&](Row row) { return std::isnan(data.times[row]) || data.times[row] < first; });
    return rows;
}

std::ptrdiff_t blocksAmong(const BookTraining& training, std::span<const Row> rows) {
    return std::ranges::count(rows, Decision::Block,
                              [&](Row row) { return training.decisions[row]; });
}

/// The score from which `fitted` blocks at most as many of these rows as the desk did. It reads no
/// label.
double blockingAsOften(const BookTraining& training, const Comparison& comparison,
                       const Predictor& fitted, std::vector<Row> rows,
                       const std::stop_token& stop) {
    const Rulings& rulings = comparison.standings.front().tuning->rulings;
    std::erase_if(rows, [&](Row row) {
        return rulings.of(row).value_or(Decision::Review) != Decision::Review;
    });
    const auto blocked = blocksAmong(training, rows);
    if (blocked == 0 || blocked == std::ssize(rows)) {
        return noAlertsThreshold;
    }
    const std::vector<ScoredRow> ranked =
        rankedRows(fitted.score(comparison.data->features, rows, stop), rows);
    return std::nextafter(ranked[static_cast<std::size_t>(blocked)].score, noAlertsThreshold);
}

/// Nothing where the goal can choose the block threshold again.
std::optional<double> blockThresholdAnew(const BookTraining& training, const Comparison& comparison,
                                         const std::stop_token& stop) {
    const TrainedModel& model = *training.model;
    const Tuning& tuning = *comparison.standings.front().tuning;
    const std::optional<Goal> goal = comparison.aim.blocking();
    if (tuning.tested->ownPolicy || (!goal && !model.policy.blocksByScore())) {
        return std::nullopt;
    }
    if (std::vector<Row> rows = rowsSinceBlocking(training, *comparison.data); !rows.empty()) {
        const Dataset& data = *comparison.data;
        const Split& newest = comparison.plan->reported().back();
        std::erase_if(rows, [&](Row row) { return data.times[row] < newest.window->trainEnd; });
        return blockingAsOften(training, comparison,
                               *fitSplit(data, *comparison.plan, newest, model.entry, stop),
                               std::move(rows), stop);
    }
    if (goal && !goal->isFixed() && tuning.block.met) {
        return std::nullopt;
    }
    return blockThresholdAt(tuning, model.promise ? model.promise->counts.blocksAlone().precision()
                                                  : std::nullopt);
}

/// Nothing where the goal can choose again. Else the new model alerts as often as the old did on
/// these rows.
std::optional<Policy> statedAnew(const TrainedModel& model, const Tuning& tuning,
                                 const Confusion& inUse) {
    const bool byGoal = model.goal && !model.goal->isFixed();
    if (byGoal && tuning.choice.met) {
        return std::nullopt;
    }
    const double alerts =
        byGoal || inUse.alerts() == 0 ? tuning.choice.point.counts.alerts() : inUse.alerts();
    return policyWithAlerts(tuning, alerts, tuning.block.point.threshold);
}

/// Nothing new is known of the blocks, so the promise takes them as often as the desk made them,
/// and as right as they were promised before.
void promiseBlocksAsBefore(Promise& promise, const BookTraining& training,
                           std::span<const Row> rows) {
    const std::optional<Promise>& before = training.model->promise;
    const std::optional<double> right =
        before ? before->counts.blocksAlone().precision() : std::nullopt;
    if (!right) {
        return;
    }
    const auto blocked = static_cast<double>(blocksAmong(training, rows));
    const double reviewRate = promise.alertRate - promise.counts.blocksAlone().alertRate();
    Confusion counts = promise.counts.withoutBlocks();
    const double blocks =
        counts.rows() * blocked / std::max(1.0, static_cast<double>(rows.size()) - blocked);
    counts.blockedTp = blocks * *right;
    counts.blockedFp = blocks - counts.blockedTp;
    counts.tp += counts.blockedTp;
    counts.fp += counts.blockedFp;
    promise.alertRate = reviewRate + blocks / counts.rows();
    static_cast<Estimate&>(promise) = {.counts = counts, .rangeDays = promise.rangeDays};
}

} // namespace

Retraining retrain(CaseBook& book, const RunListener& listener, const std::stop_token& stop) {
    BookTraining training = book.training(stop);
    const TrainedModel& inUse = *training.model;
    const std::shared_ptr<const Table> table = trainingTable(training);
    training.csv = std::string();
    const OpenData open =
        assignRoles(table, {.roles = trainingChoices(training, *table)}, {}, stop);
    if (open.data->positives == 0) {
        throw InputError(
            "The case book has no positives to learn from. Add the chargebacks first.");
    }

    Setup setup{.aim = {inUse.goal.value_or(Goal()), inUse.reviewCost, inUse.trueShare,
                        inUse.blockGoal, inUse.blockCost, inUse.rules}};
    const std::shared_ptr<const SplitPlan> usual = planFor(open, {}, InnerSplits::Skip, stop);
    if (!usual->method().testsLaterRows()) {
        throw InputError(
            "The case book has too few labelled days to test a new model on later ones. "
            "Add more days, or the log that the model was trained on, with their chargebacks.");
    }
    const auto comparable = std::min<std::size_t>(Retraining::mostWindows,
                                                  windowsFrom(*usual, training.comparableFrom));
    if (comparable > 0) {
        setup.validation.windows = static_cast<int>(comparable);
    }
    Comparison comparison = runComparison(open, setup, std::array{inUse.entry}, listener, stop);
    if (const std::optional<double> threshold = blockThresholdAnew(training, comparison, stop)) {
        setup.aim.blockGoal = fixedThreshold(*threshold);
        comparison = compare(comparison.data, comparison.plan, comparison.results(), setup.aim,
                             nullptr, stop);
    }
    const Standing& standing = comparison.standings.front();

    Retraining result{.payments = table->rowCount};
    if (comparable > 0) {
        result.tested = comparison.plan->summary.tested;
        result.current = sideInUse(training, *open.data, *comparison.plan);
    }
    const std::optional<Policy> policy = statedAnew(inUse, *standing.tuning, result.current.counts);
    TrainedModel fresh = train(comparison, standing, policy, stop, listener);
    if (comparable > 0) {
        result.fresh = {standing.tuning->expected(*open.data, policy).counts,
                        standing.areas.averagePrecision.folds};
    }
    if (result.windows() >= Retraining::fewestWindows &&
        differ(result.fresh.averagePrecisions, result.current.averagePrecisions, 0)) {
        result.better =
            standing.areas.averagePrecision.mean > spreadOf(result.current.averagePrecisions).mean;
    }
    if (const std::vector<Row> rows = rowsSinceBlocking(training, *open.data);
        !rows.empty() && fresh.mayBlock()) {
        promiseBlocksAsBefore(*fresh.promise, training, rows);
        // The final fit has seen more of the reported blocks, and may score higher than the
        // validated one.
        if (fresh.policy.blocksByScore()) {
            fresh.policy.blockThreshold =
                std::max(fresh.policy.blockThreshold,
                         blockingAsOften(training, comparison, *fresh.fitted, rows, stop));
        }
    }
    // A goal outlives a retrain in which it could not choose. A score does not.
    const auto ifLasting = [](const std::optional<Goal>& goal) {
        return goal && !goal->isFixed() ? goal : std::nullopt;
    };
    fresh.goal = ifLasting(inUse.goal);
    fresh.blockGoal = ifLasting(inUse.blockGoal);
    fresh.dailyBudget = inUse.dailyBudget;
    fresh.label = inUse.label;
    fresh.labelRule = inUse.labelRule;
    fresh.wording = inUse.wording;
    result.current.promised = inUse.promise ? inUse.promise->observable() : Estimate();
    result.fresh.promised = fresh.promise ? fresh.promise->observable() : Estimate();
    result.model = std::make_shared<const TrainedModel>(std::move(fresh));
    return result;
}

} // namespace fraudlens
