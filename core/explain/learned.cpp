#include "core/explain/learned.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/evaluation/fit.h"
#include "core/explain/found_columns.h"
#include "core/fitting/encode.h"
#include "core/fitting/found_predictor.h"
#include "core/fitting/portfolio.h"
#include "core/learn/rules/rules.h"
#include "core/learn/simple/handmade.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

std::string inputName(const Input& input) {
    switch (input.kind) {
    case InputKind::IsMissing:
        return input.feature.shownName() + " is missing";
    case InputKind::IsLevel:
        return input.feature.shownName() + " is " +
               (input.levels.front().empty() ? "missing" : input.levels.front());
    case InputKind::LevelValue:
        return input.feature.shownName() + " (its value's rate)";
    case InputKind::Value:
        break;
    }
    return input.feature.shownName();
}

Learned handmadeLearned(const Dataset& data, std::span<const Row> rows, const Encoding& inputs,
                        std::span<const ClassMeans> means, const std::stop_token& stop) {
    const Wording& words = data.wording;
    Learned learned{.table = {{"Feature", "Mean, " + words.negatives, "Midpoint",
                               "Mean, " + words.positives, "Votes when"}}};
    const Matrix matrix = encode(inputs, data.features);
    std::vector<std::uint32_t> votes(data.labels.size());
    for (std::size_t column = 0; column < means.size(); ++column) {
        throwIfStopped(stop);
        const ClassMeans& mean = means[column];
        learned.table.push_back({inputName(inputs[column]), formatNumber(mean.negative),
                                 formatNumber(mean.midpoint()), formatNumber(mean.positive),
                                 mean.positive > mean.negative   ? "above"
                                 : mean.positive < mean.negative ? "below"
                                                                 : "never"});
        for (const Row row : rows) {
            votes[row] += mean.votesFor(matrix[column].values[row]) ? 1 : 0;
        }
    }
    Histogram& counts = learned.votes.emplace();
    counts.negatives.resize(means.size() + 1);
    counts.positives.resize(means.size() + 1);
    for (std::size_t edge = 0; edge <= means.size() + 1; ++edge) {
        counts.edges.push_back(edge - 0.5);
    }
    std::array<double, 2> sums{};
    const double positives = std::ranges::count(rows, 1, [&](Row row) { return data.labels[row]; });
    for (const Row row : rows) {
        ++(data.labels[row] != 0 ? counts.positives : counts.negatives)[votes[row]];
        sums[data.labels[row]] += votes[row];
    }
    learned.sentence = fmt::format(
        "A feature votes when a row lies on the same side of its midpoint as the {0}. Over the "
        "training rows, {0} get {1:.1f} of {2} votes on average, and the rest {3:.1f}.",
        words.positives, sums[1] / positives, means.size(), sums[0] / (rows.size() - positives));
    return learned;
}

Learned rulesLearned(const Dataset& data, std::span<const Row> rows, const Encoding& inputs,
                     const RulesModel& model) {
    Learned learned{.sentence = model.rules().empty()
                                    ? "No rule does better than chance on these rows."
                                    : "These figures come from the training rows, so they are "
                                      "optimistic. The curve under Evaluate is the validated one.",
                    .table = {{"Rule", "Alerts", "Caught", "Precision (in-sample)"}}};
    // Counted afresh, since balancing changes the rows that the model itself counted.
    const Matrix matrix = encode(inputs, data.features);
    for (const Rule& rule : model.rules()) {
        double alerts = 0;
        double caught = 0;
        for (const Row row : rows) {
            const bool fires = rule.fires(matrix, row);
            alerts += fires ? 1 : 0;
            caught += fires ? data.labels[row] : 0;
        }
        learned.table.push_back({rule.phrase(inputs), formatCount(alerts), formatCount(caught),
                                 formatPercent(caught / alerts)});
        learned.text += rule.phrase(inputs) + '\n';
    }
    return learned;
}

Learned blendLearned(std::span<const FittedMember> members, const Entry& entry) {
    Learned learned{.sentence = "The score is the weighted mean of these models' scores. ",
                    .table = {{"Model", "Weight"}}};
    for (const FittedMember& member : members) {
        learned.table.push_back({memberName(member.id), formatPercent(member.weight)});
    }
    learned.sentence += entry.balance == Balance::Smote || entry.balance == Balance::SmoteEnn
                            ? "They were not weighed, as rows made by SMOTE cannot be held out."
                            : "Each fold weighs them afresh, on rows held out of its own training.";
    return learned;
}

Learned treeLearned(const Dataset& data, std::span<const Row> rows, const FittedMember& cart) {
    constexpr std::size_t questions = 3;
    Learned learned{.sentence = "The tree's first questions. The counts come from its training "
                                "rows, so they are optimistic. A branch that ends in … goes on.",
                    .table = {{"Branch", "Rows", "Positives", "Share"}},
                    .tree = treeTop(cart, data, rows, questions)};
    for (const TreeBranch& branch : learned.tree) {
        learned.table.push_back({std::string(2 * branch.depth, ' ') + branch.text(),
                                 formatCount(branch.rows), formatCount(branch.positives),
                                 formatPercent(branch.share())});
    }
    return learned;
}

/// Whether its reasons give each column a share of the score, which a table would not show better.
bool hasReasonsToSumUp(const Entry& entry) {
    const RecipeSpec& spec = entry.spec();
    return spec.blends || (spec.usesLabels && !spec.keepsTrainingRows &&
                           entry.model != "constant" && !fitsInATable(entry));
}

Learned ownForm(const Dataset& data, std::span<const Row> rows, const Entry& entry,
                std::span<const FittedMember> members, const std::stop_token& stop) {
    if (entry.spec().blends) {
        return blendLearned(members, entry);
    }
    const FittedMember& only = members.front();
    if (const auto* rules = dynamic_cast<const RulesModel*>(only.model)) {
        return rulesLearned(data, rows, *only.encoding, *rules);
    }
    if (const auto* handmade = dynamic_cast<const HandmadeModel*>(only.model)) {
        return handmadeLearned(data, rows, *only.encoding, handmade->means(), stop);
    }
    return entry.model == "cart" ? treeLearned(data, rows, only) : Learned();
}

} // namespace

bool fitsInATable(const Entry& entry) {
    return entry.spec().blends || entry.model == "rules" || entry.model.starts_with("handmade");
}

bool canShowLearned(const Entry& entry) {
    return fitsInATable(entry) || hasReasonsToSumUp(entry);
}

Learned showLearned(const Splitter& splitter, const Entry& entry, Summary summary,
                    const Progress& progress, const std::stop_token& stop) {
    // Exact reasons are dear in a deep forest, and this many settle a mean.
    constexpr std::size_t mostOfAClass = 1000;
    const PredictorPtr fitted = fitFinal(splitter, entry, stop);
    const std::vector<Row> rows = splitter.finalRows();
    Learned learned = ownForm(splitter.data(), rows, entry, fitted->members(), stop);
    for (const FoundFeature& found : foundBy(*fitted)) {
        learned.found.push_back(asNewColumn(splitter.data(), found));
    }
    if (summary == Summary::Make && hasReasonsToSumUp(entry)) {
        learned.reasons =
            summariseReasons(*fitted, splitter.data(), rows, mostOfAClass, progress, stop);
    }
    return learned;
}

Grid reasonGrid(const ReasonSummary& summary, const Wording& words) {
    Grid grid{{"Column", "Weight, " + words.positives, "Weight, " + words.negatives,
               "Raises the score when"}};
    for (const ColumnWeight& column : summary.columns) {
        grid.push_back({column.shown, formatNumber(column.weight[1], 2),
                        formatNumber(column.weight[0], 2), column.raisesWhen()});
    }
    return grid;
}

std::string reasonCaption(const ReasonSummary& summary, const Wording& words) {
    return fmt::format("A column's weight is how far it moves a row's {}, up or down, on average. "
                       "It is measured on {} and {} among the training rows.",
                       summary.scale == ReasonScale::Score ? "score" : "log-odds",
                       formatCount(summary.rows[1], words.positive, words.positives),
                       formatCount(summary.rows[0], "other", "others"));
}

} // namespace fraudlens
