#include "core/learn/xgboost/booster.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/learn/xgboost/lent_cores.h"
#include "core/learn/xgboost/training_data.h"

#include <Eigen/Core>
#include <nlohmann/json.hpp>
#include <xgboost/c_api.h>

#include <chrono>
#include <cmath>
#include <map>

namespace fraudlens::boosting {
namespace {

/// The logistic loss's derivatives, rounded to a grid on which every sum of them is exact in a
/// double. XGBoost adds them in an order that depends on its threads, which then cannot matter.
class Gradients {
public:
    explicit Gradients(const TrainingView& view)
        : signs_(view.rows.size()), weights_(view.rows.size()), first_(view.rows.size()),
          second_(view.rows.size()) {
        std::array<double, 2> totals{};
        for (Eigen::Index i = 0; i < signs_.size(); ++i) {
            const std::uint8_t label = view.labels[view.rows[i]];
            signs_[i] = label == 1 ? 1 : -1;
            weights_[i] = static_cast<float>(view.classWeights[label]);
            totals[label] += view.classWeights[label];
        }
        if (totals[0] == 0 || totals[1] == 0) {
            throw InputError("The training rows hold only one class.");
        }
        base_ = std::log(totals[1] / totals[0]);
        // A float of at least this size has no digit finer than 2^-51 of the total weight.
        least_ = std::ldexp(1.0F, std::ilogb(totals[0] + totals[1]) + 1 - 51 + 23);
    }

    /// The log-odds before any tree.
    [[nodiscard]] double base() const { return base_; }

    void boostOnce(BoosterHandle booster, DMatrixHandle rows) {
        bst_ulong count = 0;
        const float* sums = nullptr;
        check(XGBoosterPredict(booster, rows, 1, 0, 1, &count, &sums));
        const Eigen::Map<const Eigen::ArrayXf> margins(sums, static_cast<Eigen::Index>(count));
        // The chance given to the wrong class.
        second_ = (1 + (signs_ * (margins + static_cast<float>(base_))).min(40).exp()).inverse();
        first_ = -signs_ * ((weights_ * second_ + least_) - least_);
        second_ = (weights_ * second_ * (1 - second_) + least_) - least_;
        check(XGBoosterBoostOneIter(booster, rows, first_.data(), second_.data(), count));
    }

private:
    Eigen::ArrayXf signs_;
    Eigen::ArrayXf weights_;
    Eigen::ArrayXf first_;
    Eigen::ArrayXf second_;
    double base_ = 0;
    float least_ = 0;
};

/// XGBoost's threads spin while they wait for each other, so on a busy machine two can be ten times
/// as slow as one. This falls back on one thread, for longer each time that happens.
class ThreadPacer {
public:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] unsigned allow(unsigned threads) const { return roundsAlone_ > 0 ? 1 : threads; }

    void roundTook(Clock::duration time, unsigned threads) {
        if (threads == 1) {
            timeAlone_ = time;
            roundsAlone_ = std::max(0, roundsAlone_ - 1);
        } else if (time > 2 * timeAlone_) {
            roundsAlone_ = nextPause_;
            nextPause_ *= 3;
        }
    }

private:
    Clock::duration timeAlone_{};
    int roundsAlone_ = 2; ///< The first round also sets up, so the second is the yardstick.
    int nextPause_ = 2;
};

Handle makeBooster(DMatrixHandle rows, const BoostSettings& settings, std::uint64_t seed) {
    BoosterHandle booster = nullptr;
    check(XGBoosterCreate(&rows, 1, &booster));
    Handle handle(booster, XGBoosterFree);
    const std::map<std::string, std::string> parameters{
        {"tree_method", "hist"},
        {"base_score", "0"},
        {"max_depth", std::to_string(settings.depth)},
        {"eta", formatExact(settings.rate)},
        // Rare positives have almost no curvature, so an unbounded step overshoots wildly.
        {"max_delta_step", "1"},
        {"min_child_weight", "0.1"},
        {"colsample_bynode", "0.5"},
        {"seed", std::to_string(seed >> 33U)},
        {"verbosity", "0"}};
    for (const auto& [name, value] : parameters) {
        check(XGBoosterSetParam(booster, name.c_str(), value.c_str()));
    }
    return handle;
}

trees::Tree copyTree(const nlohmann::json& grown, std::span<const FloatColumn> columns) {
    trees::Tree tree;
    std::vector<std::size_t> sources{0};
    for (std::uint32_t node = 0; node < sources.size(); ++node) {
        const auto field = [&](const char* name) { return grown.at(name).at(sources[node]); };
        const auto value = field("split_conditions").get<float>();
        if (field("left_children").get<int>() < 0) {
            tree.nodes[node].value = std::clamp(value, -1.0F, 1.0F);
            tree.covers[node] = std::max(field("sum_hessian").get<double>(), 1e-30);
        } else {
            const auto column = field("split_indices").get<std::uint32_t>();
            tree.branch(node, column, columns[column].lastBelow(value));
            sources.push_back(field("left_children").get<std::size_t>());
            sources.push_back(field("right_children").get<std::size_t>());
        }
    }
    tree.finish();
    return tree;
}

std::vector<trees::Tree> copyTrees(BoosterHandle booster, std::span<const FloatColumn> columns,
                                   const std::stop_token& stop) {
    bst_ulong size = 0;
    const char* text = nullptr;
    check(XGBoosterSaveModelToBuffer(booster, R"({"format":"ubj"})", &size, &text));
    const auto model = nlohmann::json::from_ubjson(text, text + size);
    std::vector<trees::Tree> copies;
    for (const auto& tree : model.at("learner").at("gradient_booster").at("model").at("trees")) {
        throwIfStopped(stop);
        copies.push_back(copyTree(tree, columns));
    }
    return copies;
}

} // namespace

trees::BoostedTrees boost(const TrainingView& view, const BoostSettings& settings,
                          std::uint64_t seed, const std::stop_token& stop) {
    trees::BoostedTrees result;
    DenseRows floats(view, stop);
    withLentCores([&](const std::function<unsigned()>& cores) {
        constexpr std::size_t valuesPerThread = 100'000;
        const auto threads = [&] {
            const std::size_t useful = view.rows.size() * view.matrix.size() / valuesPerThread;
            return static_cast<unsigned>(std::clamp<std::size_t>(useful, 1, cores()));
        };
        Gradients gradients(view);
        const Handle rows = binnedRows(floats, threads(), stop);
        floats.cells = std::vector<float>();
        const Handle booster = makeBooster(rows.get(), settings, seed);
        ThreadPacer pacer;
        unsigned inUse = 0;
        for (std::size_t tree = 0; tree < settings.trees; ++tree) {
            throwIfStopped(stop);
            if (const unsigned wanted = pacer.allow(threads()); wanted != inUse) {
                inUse = wanted;
                check(XGBoosterSetParam(booster.get(), "nthread", std::to_string(inUse).c_str()));
            }
            const auto start = ThreadPacer::Clock::now();
            gradients.boostOnce(booster.get(), rows.get());
            pacer.roundTook(ThreadPacer::Clock::now() - start, inUse);
        }
        result = {gradients.base(), copyTrees(booster.get(), floats.columns, stop)};
    });
    return result;
}

} // namespace fraudlens::boosting
