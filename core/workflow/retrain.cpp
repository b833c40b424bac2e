#include "core/workflow/retrain.h"

#include "core/io/read_table.h"
#include "core/workflow/uses.h"

#include <algorithm>
#include <array>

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

/// Nothing where the goals can choose again. Else the new model alerts as often as the old did on
/// these rows, and blocks as surely as that one promised.
std::optional<Policy> statedAnew(const TrainedModel& model, const Tuning& tuning, const Aim& aim,
                                 const Confusion& inUse) {
    const bool byGoals = model.goal && !aim.namesAScore();
    if (byGoals && tuning.choice.met) {
        return std::nullopt;
    }
    const double alerts =
        byGoals || inUse.alerts() == 0 ? tuning.choice.point.counts.alerts() : inUse.alerts();
    const bool blocks = model.policy.blocksByScore() && model.promise;
    return policyLike(tuning, alerts,
                      blocks ? model.promise->counts.blocksAlone().precision() : std::nullopt);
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
    const Comparison comparison =
        runComparison(open, setup, std::array{inUse.entry}, listener, stop);
    const Standing& standing = comparison.standings.front();

    Retraining result{.payments = table->rowCount};
    if (comparable > 0) {
        result.tested = comparison.plan->summary.tested;
        result.current = sideInUse(training, *open.data, *comparison.plan);
    }
    const std::optional<Policy> policy =
        statedAnew(inUse, *standing.tuning, setup.aim, result.current.counts);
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
    fresh.label = inUse.label;
    fresh.labelRule = inUse.labelRule;
    fresh.wording = inUse.wording;
    result.model = std::make_shared<const TrainedModel>(std::move(fresh));
    return result;
}

} // namespace fraudlens
