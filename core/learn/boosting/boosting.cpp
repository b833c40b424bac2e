#include "core/learn/boosting/rounds.h"
#include "core/learn/common/specs.h"
#include "core/learn/trees/boosted_model.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

using boosting::Binned;
using boosting::Rounds;

constexpr std::size_t mostTrees = 2000;

class BoostingFit {
public:
    BoostingFit(const TrainingView& view, boosting::GrowthSettings settings, std::uint64_t seed,
                const std::stop_token& stop)
        : view_(view), settings_(settings), seed_(seed), stop_(stop),
          cuts_(boosting::placeCuts(view, stop)), binned_(boosting::binRows(view, cuts_, stop)) {}

    [[nodiscard]] trees::BoostedTrees grow(std::size_t count) const {
        Rounds rounds(binned_, cuts_, view_.classWeights, settings_, seed_);
        while (rounds.trees().size() < count) {
            rounds.next(std::min(Rounds::treesInRound, count - rounds.trees().size()), stop_);
        }
        return firstTrees(rounds, count);
    }

    /// With as many trees as held-out rows call for.
    [[nodiscard]] std::unique_ptr<Model> growEnough() const {
        EarlyStop stop = stopEarly();
        return trees::makeBoostedModel(grow(stop.trees), std::move(stop.trial));
    }

private:
    struct EarlyStop {
        std::size_t trees = 0;
        std::unique_ptr<Model> trial; ///< As it was at its best; null if nothing was held out.
    };

    [[nodiscard]] trees::BoostedTrees firstTrees(const Rounds& rounds, std::size_t count) const {
        trees::BoostedTrees boosted{rounds.base()};
        for (const boosting::LeafTree& tree : std::span(rounds.trees()).first(count)) {
            boosted.trees.push_back(tree.withCuts(cuts_));
        }
        return boosted;
    }

    /// Where the loss on held-out rows stops falling.
    [[nodiscard]] EarlyStop stopEarly() const {
        constexpr std::ptrdiff_t fewestToJudgeBy = 20;
        constexpr std::size_t patientRounds = 5;
        const auto within = [](double count) {
            return std::clamp<std::size_t>(std::lround(count), 1, mostTrees);
        };
        const double usual = 12 / settings_.rate;
        const std::vector<InnerSplit> splits = view_.innerSplits(1);
        const Binned test = splits.empty() ? Binned() : partOf(splits[0].test);
        const std::ptrdiff_t positives = std::ranges::count(test.labels, 1);
        if (std::min(positives, std::ssize(test.labels) - positives) < fewestToJudgeBy) {
            return {within(usual)};
        }
        const Binned train = partOf(splits[0].train);
        Rounds rounds(train, cuts_, view_.classWeights, settings_, seed_);
        std::vector<double> margins(test.rows(), rounds.base());
        double least = std::numeric_limits<double>::infinity();
        std::size_t best = 0;

        while (rounds.trees().size() <
               std::min(best + patientRounds * Rounds::treesInRound, within(5 * usual))) {
            trees::addTrees(rounds.next(Rounds::treesInRound, stop_), test, margins, stop_);
            if (const double loss = lossOf(test, margins); loss < least * (1 - 2e-4)) {
                least = loss;
                best = rounds.trees().size();
            }
        }
        // More rows bear more trees.
        const double growth = std::min(1.5, static_cast<double>(binned_.rows()) / train.rows());

        return {within(std::max(best * growth, usual / 4)),
                best > 0 ? trees::makeBoostedModel(firstTrees(rounds, best)) : nullptr};
    }

    [[nodiscard]] Binned partOf(std::span<const Row> rows) const {
        std::vector<Row> places;
        Row place = 0;
        for (const Row row : rows) {
            while (view_.rows[place] != row) {
                ++place;
            }
            places.push_back(place);
        }
        return binned_.take(places);
    }

    [[nodiscard]] double lossOf(const Binned& rows, std::span<const double> margins) const {
        double loss = 0;
        for (std::size_t row = 0; row < margins.size(); ++row) {
            const float wrong = std::exp(static_cast<float>(
                std::min(80.0, rows.labels[row] == 1 ? -margins[row] : margins[row])));
            loss +=
                view_.classWeights[rows.labels[row]] * (wrong < 0.01F ? wrong : std::log1p(wrong));
        }
        return loss;
    }

    const TrainingView& view_;
    boosting::GrowthSettings settings_;
    std::uint64_t seed_;
    const std::stop_token& stop_;
    boosting::Cuts cuts_;
    Binned binned_;
};

std::unique_ptr<Learner> makeBoostingLearner(const Settings& settings) {
    const boosting::GrowthSettings growth{static_cast<std::size_t>(settings.at("leaves")),
                                          settings.at("rate")};
    return learnerFrom(
        [growth, count = static_cast<std::size_t>(settings.at("trees"))](
            const TrainingView& view, std::uint64_t seed, const std::stop_token& stop) {
            const BoostingFit fit(view, growth, seed, stop);
            return count > 0 ? trees::makeBoostedModel(fit.grow(count)) : fit.growEnough();
        });
}

} // namespace

ModelSpec boostingSpec() {
    return {
        .id = "boosting",
        .name = "Boosting",
        .description = "Small trees, each correcting the mistakes of those before it. Made for "
                       "rare positives.",
        .settings = {{"trees", "Trees", "0 finds the number on rows that are held out of training.",
                      0, 0, mostTrees},
                     {"leaves", "Leaves", "The most leaves in one tree.", 15, 2, 255},
                     {"rate", "Learning rate",
                      "How much of each tree's correction is taken. Less needs more trees.", 0.06,
                      0.001, 1, false}},
        .sharesFits = true,
        .makeLearner = makeBoostingLearner,
        .load = trees::loadBoostedModel};
}

} // namespace fraudlens
