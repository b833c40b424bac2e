#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/learn/boosting/rounds.h"
#include "core/learn/catalogue.h"
#include "core/learn/common/linear_score.h"
#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"
#include "core/learn/contract/sql_terms.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

struct Candidate {
    std::string model;
    Settings settings;
    std::string name;
    double prior = 1;
    /// In millions of steps: for each million cells of the table, and of the rows that boosting
    /// draws.
    double workOfCells = 0;
    double workOfDrawn = 0;
    bool small = true; ///< Enough so for SQL.
};

/// The most useful first.
const std::vector<Candidate>& portfolio() {
    static const std::vector<Candidate> candidates{
        {"boosting", {}, "boosting", 2, 60, 900},
        {"boosting", {{"leaves", 4}, {"rate", 0.1}}, "boosting with small trees", 1, 50, 600},
        {"logistic", {}, "logistic regression", 1, 100, 0},
        {"extra-trees", {{"trees", 200}}, "extra trees", 1, 2000, 0, false},
        {"forest", {}, "random forest", 1, 600, 0, false}};
    return candidates;
}

struct Member {
    std::string model;
    std::string name;
    double weight = 0;
    std::unique_ptr<Model> fitted;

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
    for (std::size_t column = 0; column < blended.contributions.size(); ++column) {
        blended.contributions[column] += weight * factor * own.contributions[column];
    }
}

class BlendModel final : public Model {
public:
    explicit BlendModel(std::vector<Member> members) : members_(std::move(members)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        std::vector<double> scores(rows.size());
        for (const Member& member : members_) {
            member.addTo(scores, member.fitted->score(matrix, rows, stop));
        }
        return scores;
    }

    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const override {
        ChangedScores scores(changes.size(), std::vector<double>(matrix.front().values.size()));
        for (const Member& member : members_) {
            const ChangedScores own = member.fitted->scoreChanged(matrix, changes, stop);
            for (std::size_t change = 0; change < changes.size(); ++change) {
                member.addTo(scores[change], own[change]);
            }
        }
        return scores;
    }

    [[nodiscard]] std::vector<Reasons> explainRows(const Matrix& matrix, std::span<const Row> rows,
                                                   const std::stop_token& stop) const override {
        std::vector<Reasons> all(
            rows.size(),
            {.scale = ReasonScale::Score, .contributions = std::vector<double>(matrix.size())});
        for (const Member& member : members_) {
            const std::vector<Reasons> own = member.fitted->explainRows(matrix, rows, stop);
            for (std::size_t place = 0; place < rows.size(); ++place) {
                addShare(all[place], own[place], member.weight);
            }
        }
        return all;
    }

    [[nodiscard]] std::optional<std::string>
    formula(std::span<const std::string> columns) const override {
        std::vector<std::string> terms;
        terms.reserve(members_.size());
        for (const Member& member : members_) {
            terms.push_back(sql::number(member.weight) + " * " +
                            member.fitted->formula(columns).value());
        }
        return sql::sum(terms);
    }

    [[nodiscard]] nlohmann::json save() const override {
        nlohmann::json data;
        for (const Member& member : members_) {
            data["members"].push_back({{"id", member.model},
                                       {"name", member.name},
                                       {"weight", member.weight},
                                       {"model", member.fitted->save()}});
        }
        return data;
    }

    [[nodiscard]] std::vector<std::pair<std::string, double>> parts() const override {
        std::vector<std::pair<std::string, double>> parts;
        parts.reserve(members_.size());
        for (const Member& member : members_) {
            parts.emplace_back(member.name, member.weight);
        }
        std::ranges::stable_sort(parts, std::greater(),
                                 [](const auto& part) { return part.second; });
        return parts;
    }

private:
    std::vector<Member> members_;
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

class BlendFit {
public:
    BlendFit(const TrainingView& view, const Settings& settings, std::uint64_t seed,
             const std::stop_token& stop)
        : view_(view), seed_(seed), stop_(stop) {
        constexpr double mostSplits = 4;
        const auto rows = static_cast<double>(view.rows.size());
        const auto positives = static_cast<double>(
            std::ranges::count(view.rows, 1, [&](Row row) { return view.labels[row]; }));
        const double rarer = std::min(positives, rows - positives);
        const double drawn = rarer + boosting::rowsWorthDrawing(rarer, rows - rarer);
        const double budget = 1000 * settings.at("work");
        double work = 0;
        for (const Candidate& candidate : portfolio()) {
            const double own = (rows * candidate.workOfCells + drawn * candidate.workOfDrawn) *
                               view.matrix.size() / 1e6;
            // Each is fitted at least twice: to be weighed, and for good.
            if (chosen_.empty() || (2 * (work + own) <= budget &&
                                    (candidate.small || settings.at("exportable") == 0))) {
                chosen_.push_back(&candidate);
                work += own;
            }
        }
        // Thousands of positives weigh the members well enough in one split.
        splitCount_ = static_cast<std::size_t>(
            std::clamp(std::min(budget / work - 1, 4000 / rarer), 1.0, mostSplits));
        splitCount_ = splitCount_ < 3 ? 1 : splitCount_;
    }

    [[nodiscard]] std::unique_ptr<Model> fit() const {
        constexpr double leastWeight = 0.03;
        std::vector<double> weights = weigh();
        std::ranges::replace_if(weights, [](double weight) { return weight < leastWeight; }, 0);
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        std::vector<Member> members(chosen_.size());
        parallelFor(members.size(), [&](std::size_t place) {
            if (weights[place] > 0) {
                members[place] = {chosen_[place]->model, chosen_[place]->name, weights[place] / sum,
                                  fitMember(place, view_)};
            }
        });
        std::erase_if(members, [](const Member& member) { return !member.fitted; });
        return std::make_unique<BlendModel>(std::move(members));
    }

private:
    [[nodiscard]] std::unique_ptr<Model> fitMember(std::size_t place,
                                                   const TrainingView& view) const {
        const ModelSpec& spec = modelSpec(chosen_[place]->model);
        return spec.makeLearner(spec.withDefaults(chosen_[place]->settings))
            ->fit(view, deriveSeed(seed_, place), stop_);
    }

    [[nodiscard]] std::vector<double> weigh() const {
        constexpr std::size_t fewestToChooseBy = 30;
        const std::size_t count = chosen_.size();
        const std::vector<InnerSplit> splits =
            count > 1 ? view_.innerSplits(splitCount_, deriveSeed(seed_, "weights"))
                      : std::vector<InnerSplit>();
        std::array<std::size_t, 2> tested{};
        for (const InnerSplit& split : splits) {
            std::ranges::for_each(split.test, [&](Row row) { ++tested[view_.labels[row]]; });
        }
        std::vector<double> usual(count, 1.0 / count);
        if (std::ranges::min(tested) < fewestToChooseBy) {
            return usual;
        }
        std::vector<std::vector<double>> scores(splits.size() * count);
        parallelFor(scores.size(), [&](std::size_t job) {
            TrainingView part = view_;
            part.rows = splits[job / count].train;
            scores[job] =
                fitMember(job % count, part)->score(view_.matrix, splits[job / count].test, stop_);
        });
        std::vector errors(count, std::vector<double>(count));
        for (std::size_t job = 0; job < scores.size(); ++job) {
            const std::vector<Row>& test = splits[job / count].test;
            for (std::size_t other = 0; other < count; ++other) {
                for (std::size_t place = 0; place < test.size(); ++place) {
                    const std::uint8_t label = view_.labels[test[place]];
                    errors[job % count][other] +=
                        view_.classWeights[label] * (scores[job][place] - label) *
                        (scores[job - job % count + other][place] - label);
                }
            }
        }
        double priors = 0;
        std::ranges::for_each(chosen_, [&](const Candidate* one) { priors += one->prior; });
        std::ranges::transform(chosen_, usual.begin(),
                               [&](const Candidate* one) { return one->prior / priors; });
        return bestWeights(errors, usual);
    }

    const TrainingView& view_;
    std::uint64_t seed_;
    const std::stop_token& stop_;
    std::vector<const Candidate*> chosen_;
    std::size_t splitCount_ = 1;
};

std::unique_ptr<Model> loadBlend(const nlohmann::json& data, std::size_t columnCount) {
    std::vector<Member> members;
    for (const nlohmann::json& member : saved::list(data.at("members"), 1, 100)) {
        const auto id = member.at("id").get<std::string>();
        saved::require(std::ranges::count(portfolio(), id, &Candidate::model) > 0,
                       "a member of the blend");
        members.push_back({id, member.at("name").get<std::string>(),
                           saved::number(member.at("weight"), 0, 1),
                           modelSpec(id).load(member.at("model"), columnCount)});
    }
    return std::make_unique<BlendModel>(std::move(members));
}

} // namespace

ModelSpec blendSpec() {
    return {
        .id = "auto",
        .name = "Best blend",
        .description = "Fits several kinds of model and weighs them on rows that they did not see. "
                       "Start here.",
        .settings =
            {{"work", "Work",
              "The budget of one fit, in billions of steps: each is about a second on one core.", 6,
              1, 1000},
             {"exportable", "Exportable", "Use only models that are small enough for SQL.", 0, 0,
              1}},
        .makeLearner =
            [](const Settings& settings) {
                return learnerFrom([settings](const TrainingView& view, std::uint64_t seed,
                                              const std::stop_token& stop) {
                    return BlendFit(view, settings, seed, stop).fit();
                });
            },
        .load = loadBlend};
}

} // namespace fraudlens
