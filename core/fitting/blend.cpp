#include "core/fitting/blend.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fitting/stored_predictor.h"
#include "core/fitting/training_view.h"
#include "core/learn/common/linear_score.h"
#include "core/learn/common/saved.h"
#include "core/learn/contract/sql_terms.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

struct BlendMember {
    std::string id;
    double weight = 0;
    PredictorPtr fitted;

    void addTo(std::span<double> sums, std::span<const double> own) const {
        std::ranges::transform(sums, own, sums.begin(), [this](double sum, double score) {
            return std::min(1.0, sum + weight * score);
        });
    }
};

void addShare(Reasons& blended, const Reasons& own, double weight) {
    double base = own.base;
    double factor = 1;
    if (own.scale == ReasonScale::LogOdds) {
        // Each column keeps its share of the way from the base to the score.
        const double sum = std::reduce(own.contributions.begin(), own.contributions.end());
        base = sigmoid(own.base);
        factor = std::abs(sum) < 1e-7 ? base * (1 - base) : (sigmoid(own.base + sum) - base) / sum;
    }
    blended.base += weight * base;
    for (std::size_t column = 0; column < own.contributions.size(); ++column) {
        blended.contributions[column] += weight * factor * own.contributions[column];
    }
}

class Blend final : public Predictor {
public:
    explicit Blend(std::vector<BlendMember> members) : members_(std::move(members)) {}

    [[nodiscard]] std::vector<FeatureSpec> features() const override {
        std::vector<FeatureSpec> specs;
        for (const BlendMember& member : members_) {
            addMissingFeatures(specs, member.fitted->features());
        }
        return specs;
    }

    [[nodiscard]] std::vector<double> scoreRows(const FeatureRows& rows,
                                                const std::stop_token& stop) const override {
        std::vector<double> scores(rows.size());
        for (const BlendMember& member : members_) {
            member.addTo(scores, member.fitted->scoreRows(rows, stop));
        }
        return scores;
    }

    [[nodiscard]] ChangedScores scoreChanged(const FeatureRows& rows,
                                             std::span<const FeatureChange> changes,
                                             const std::stop_token& stop) const override {
        ChangedScores scores(changes.size(), std::vector<double>(rows.size()));
        for (const BlendMember& member : members_) {
            const ChangedScores own = member.fitted->scoreChanged(rows, changes, stop);
            for (std::size_t change = 0; change < changes.size(); ++change) {
                member.addTo(scores[change], own[change]);
            }
        }
        return scores;
    }

    [[nodiscard]] std::vector<Reasons> explain(const FeatureRows& rows,
                                               const std::stop_token& stop) const override {
        std::vector<Reasons> all(rows.size(),
                                 {.scale = ReasonScale::Score,
                                  .contributions = std::vector<double>(rows.features().size())});
        for (const BlendMember& member : members_) {
            const std::vector<Reasons> own = member.fitted->explain(rows, stop);
            for (std::size_t place = 0; place < rows.size(); ++place) {
                addShare(all[place], own[place], member.weight);
            }
        }
        return all;
    }

    [[nodiscard]] std::vector<FittedMember> members() const override {
        std::vector<FittedMember> all;
        for (const BlendMember& member : members_) {
            for (const FittedMember& own : member.fitted->members()) {
                all.push_back({member.id, member.weight * own.weight, own.model, own.encoding});
            }
        }
        std::ranges::stable_sort(all, std::greater(), &FittedMember::weight);
        return all;
    }

    [[nodiscard]] std::optional<std::string> formula(SqlTerms& terms) const override {
        std::vector<std::string> shares;
        for (const BlendMember& member : members_) {
            const std::optional<std::string> own = member.fitted->formula(terms);
            if (!own) {
                return std::nullopt;
            }
            shares.push_back(sql::number(member.weight) + " * " + *own);
        }
        return sql::sum(shares);
    }

    [[nodiscard]] nlohmann::json save(Encodings& encodings) const override {
        nlohmann::json stored{{"kind", "blend"}};
        for (const BlendMember& member : members_) {
            stored["members"].push_back({{"id", member.id},
                                         {"weight", member.weight},
                                         {"predictor", member.fitted->save(encodings)}});
        }
        return stored;
    }

private:
    std::vector<BlendMember> members_;
};

/// The weights, at least 0 and 1 in all, that give the least squared error. `errors[a][b]` sums the
/// products of two members' errors. Few rows leave the weights near `usual`.
std::vector<double> bestWeights(const std::vector<std::vector<double>>& errors,
                                const std::vector<double>& usual) {
    constexpr double pull = 3;
    constexpr int sweeps = 200;
    std::vector<double> weights = usual;
    const auto slope = [&](std::size_t member) {
        return std::inner_product(weights.begin(), weights.end(), errors[member].begin(), 0.0) +
               pull * (weights[member] - usual[member]);
    };
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (std::size_t one = 0; one < weights.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                const double bend =
                    errors[one][one] + errors[other][other] - 2 * errors[one][other] + 2 * pull;
                const double moved =
                    std::clamp((slope(other) - slope(one)) / bend, -weights[one], weights[other]);
                weights[one] += moved;
                weights[other] -= moved;
            }
        }
    }
    return weights;
}

class BlendRecipe final : public Recipe {
public:
    BlendRecipe(std::vector<BlendCandidate> candidates, std::size_t splits)
        : candidates_(std::move(candidates)), splits_(splits) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& plain) const override {
        constexpr double leastWeight = 0.03;
        const Fitting fitting = withEncoding(plain, true);
        std::vector<BlendMember> members(candidates_.size());
        parallelFor(members.size(), [&](std::size_t place) {
            const BlendCandidate& candidate = candidates_[place];
            Fitting own = fitting;
            // So a member that also runs by itself is the same fit.
            own.seed = fitting.commonSeed(candidate.id);
            members[place] = {.id = candidate.id, .fitted = candidate.recipe->fit(own)};
        });
        std::vector<double> weights = weigh(fitting, members);
        std::ranges::replace_if(weights, [](double weight) { return weight < leastWeight; }, 0);
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (std::size_t place = 0; place < members.size(); ++place) {
            members[place].weight = weights[place] / sum;
        }
        std::erase_if(members, [](const BlendMember& member) { return member.weight == 0; });
        return std::make_shared<const Blend>(std::move(members));
    }

private:
    [[nodiscard]] std::vector<double> weigh(const Fitting& fitting,
                                            std::span<const BlendMember> members) const {

        const TrainingView& view = fitting.encoded->view;
        const std::size_t count = candidates_.size();
        // By time there is only ever one.
        const std::size_t wanted = fitting.splitter.testsLaterRows() ? 1 : splits_;
        const std::vector<InnerSplit> splits =
            count > 1 ? view.innerSplits(wanted) : std::vector<InnerSplit>();
        std::vector<std::vector<double>> scores(splits.size() * count);
        parallelFor(scores.size(), [&](std::size_t job) {
            const InnerSplit& split = splits[job / count];
            const std::size_t place = job % count;
            PredictorPtr trial = wanted == 1 ? members[place].fitted->trial() : nullptr;
            if (!trial) {
                trial = candidates_[place].recipe->fit(
                    fitting.trialOn(split.train, deriveSeed(fitting.seed, place)));
            }
            scores[job] = trial->scoreRows(fitting.heldOut(split.test), fitting.stop);
        });

        std::vector errors(count, std::vector<double>(count));
        std::vector<double> squares(count);
        for (std::size_t job = 0; job < scores.size(); ++job) {
            const std::vector<Row>& test = splits[job / count].test;
            squares[job % count] += std::inner_product(scores[job].begin(), scores[job].end(),
                                                       scores[job].begin(), 0.0);
            for (std::size_t other = 0; other < count; ++other) {
                for (std::size_t place = 0; place < test.size(); ++place) {
                    const std::uint8_t label = view.labels[test[place]];
                    errors[job % count][other] +=
                        view.classWeights[label] * (scores[job][place] - label) *
                        (scores[job - job % count + other][place] - label);
                }
            }
        }
        const std::vector<double> usual = startingWeights(squares);
        std::vector<double> weights = bestWeights(errors, usual);
        // However many rows it holds, one stretch of time is one draw, and counts as the priors do.
        if (fitting.splitter.testsLaterRows()) {
            std::ranges::transform(weights, usual, weights.begin(), [](double best, double start) {
                return std::midpoint(best, start);
            });
        }
        return weights;
    }

    /// A member whose scores run higher than the first one's would drown it at an equal weight,
    /// and few positives could not show that. `squares` sums each one's squared scores.
    [[nodiscard]] std::vector<double> startingWeights(std::span<const double> squares) const {
        std::vector<double> weights(candidates_.size());
        for (std::size_t place = 0; place < weights.size(); ++place) {
            const double damping =
                squares[place] > squares.front() ? squares.front() / squares[place] : 1;
            weights[place] = candidates_[place].prior * damping;
        }
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (double& weight : weights) {
            weight /= sum;
        }
        return weights;
    }

    std::vector<BlendCandidate> candidates_;
    std::size_t splits_;
};

} // namespace

RecipePtr blend(std::vector<BlendCandidate> candidates, std::size_t splits) {
    return std::make_shared<const BlendRecipe>(std::move(candidates), splits);
}

PredictorPtr loadBlend(const nlohmann::json& stored, const PredictorReader& reader) {
    std::vector<BlendMember> members;
    for (const nlohmann::json& member : saved::list(stored.at("members"), 1, 100)) {
        members.push_back({member.at("id").get<std::string>(),
                           saved::number(member.at("weight"), 0, 1),
                           reader.load(member.at("predictor"))});
    }
    return std::make_shared<const Blend>(std::move(members));
}

} // namespace fraudlens
