#include "core/explain/row_reasons.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/fitting/encode.h"
#include "core/fitting/found_predictor.h"
#include "core/learn/common/chunks.h"
#include "core/splits/plan_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace fraudlens {
namespace {

constexpr std::size_t reasonsInASentence = 3;

Reason reasonOf(std::span<const Feature> features, const FeatureColumn& column, Row row,
                double contribution) {
    const Feature& first = features[column.features.front()];
    const bool isNumber = isQuantity(first.spec.kind) && !std::isnan(first.numbers[row]);
    Reason reason{first.spec.column, briefValue(first, row),
                  isNumber ? std::optional(first.numbers[row]) : std::nullopt, contribution,
                  valueInWords(first, row)};
    for (const std::size_t place : std::span(column.features).subspan(1)) {
        const Feature& feature = features[place];
        if (const std::string value = briefValue(feature, row); reason.value != value) {
            reason.value += ", " + value;
            reason.words = feature.spec.kind == FeatureKind::Weekday ? value + " at " + reason.words
                                                                     : reason.words + ", " + value;
        }
    }
    return reason;
}

std::vector<std::string> strongest(const RowExplanation& explanation, double sign) {
    std::vector<std::string> named;
    for (const Reason& reason : explanation.reasons) {
        if (reason.contribution * sign > 0 && named.size() < reasonsInASentence) {
            named.push_back(reason.words);
        }
    }
    return named;
}

std::string neighboursPhrase(const RowExplanation& explanation, const Wording& words) {
    double share = 0;
    for (const Neighbour& near : explanation.neighbours) {
        share += near.positive ? near.share : 0;
    }
    return fmt::format("{} of its nearest training rows are {}",
                       formatPercent(std::min(share, 1.0)), words.positives);
}

enum class Kept : std::uint8_t { All, MostRaising };

/// Some rows, encoded and scored together, which costs little more than one of them.
class RowsToExplain {
public:
    RowsToExplain(const Predictor& fitted, std::span<const Feature> features,
                  std::span<const Row> rows, const std::stop_token& stop)
        : fitted_(fitted), stop_(stop), found_(fitted, features, rows),
          scores_(fitted.scoreRows(rows_, stop)) {}

    /// Putting values into words is the dear part on a wide table, so it is done only for those
    /// that are `kept`.
    [[nodiscard]] std::vector<RowExplanation> explain(std::size_t begin, std::size_t end,
                                                      Kept kept) const {
        std::vector<RowExplanation> explanations;
        for (const Reasons& reasons : fitted_.explain(rows_.part(begin, end), stop_)) {
            explanations.push_back(inUsersTerms(begin + explanations.size(), reasons, kept));
        }
        return explanations;
    }

private:
    [[nodiscard]] RowExplanation inUsersTerms(std::size_t place, const Reasons& reasons,
                                              Kept kept) const {
        RowExplanation explanation{.score = scores_[place],
                                   .scale = reasons.scale,
                                   .base = reasons.base,
                                   .total = reasons.base,
                                   .neighbours = reasons.neighbours};
        std::vector<std::pair<const FeatureColumn*, double>> sums;
        for (const FeatureColumn& column :
             std::span(columns_).first(reasons.contributions.empty() ? 0 : columns_.size())) {
            double sum = 0;
            for (const std::size_t feature : column.features) {
                sum += reasons.contributions[feature];
            }
            explanation.total += sum;
            if (kept == Kept::All || sum > 0) {
                sums.emplace_back(&column, sum);
            }
        }
        const std::size_t count =
            kept == Kept::All ? sums.size() : std::min(sums.size(), reasonsInASentence);
        std::ranges::partial_sort(sums, sums.begin() + count, {}, [](const auto& sum) {
            return std::pair(-std::abs(sum.second), sum.first);
        });
        for (const auto& [column, sum] : std::span(sums).first(count)) {
            explanation.reasons.push_back(
                reasonOf(rows_.features(), *column, rows_.rows()[place], sum));
        }
        return explanation;
    }

    const Predictor& fitted_;
    std::stop_token stop_;
    RowsWithFound found_;
    const FeatureRows& rows_ = found_.rows();
    const std::vector<FeatureColumn>& columns_ = found_.columns();
    std::vector<double> scores_;
};

} // namespace

RowExplanation explainRow(const Predictor& fitted, std::span<const Feature> features, Row row) {
    return RowsToExplain(fitted, features, std::array{row}, {}).explain(0, 1, Kept::All).front();
}

RowExplanation explainRow(const Predictor& fitted, const Dataset& data, Row row) {
    RowExplanation explanation = explainRow(fitted, data.features, row);
    for (Neighbour& neighbour : explanation.neighbours) {
        neighbour.row = data.table->lineOf(neighbour.row);
    }
    return explanation;
}

std::vector<bool> leadingReasons(const RowExplanation& explanation, std::size_t most) {
    std::vector<bool> leading(explanation.reasons.size());
    std::array<std::size_t, 2> ofSign{};
    for (const bool cited : {true, false}) {
        for (std::size_t place = 0; place < leading.size() && most > 0; ++place) {
            const double contribution = explanation.reasons[place].contribution;
            if (!leading[place] && contribution != 0 &&
                (!cited || ofSign[contribution > 0 ? 1 : 0]++ < reasonsInASentence)) {
                leading[place] = true;
                --most;
            }
        }
    }
    return leading;
}

std::string reasonSentence(const RowExplanation& explanation, const Wording& words) {
    std::string score = "Scores " + formatScore(explanation.score);
    if (explanation.rankedScore && *explanation.rankedScore != explanation.score) {
        score += fmt::format(" ({} on the newest window's scale)",
                             formatScore(*explanation.rankedScore));
    }
    if (!explanation.neighbours.empty()) {
        return fmt::format("{}, as {}.", score, neighboursPhrase(explanation, words));
    }
    const std::vector<std::string> up = strongest(explanation, 1);
    const std::vector<std::string> down = strongest(explanation, -1);
    if (up.empty() && down.empty()) {
        return score + ". None of its values raises the score.";
    }
    if (explanation.scale == ReasonScale::NoSum) {
        return fmt::format("{}, chiefly because {}.", score, formatList(up));
    }
    const bool raised = explanation.total >= explanation.base ? !up.empty() : down.empty();
    const std::vector<std::string>& against = raised ? down : up;
    return fmt::format("{}, {} most by {}{}.", score, raised ? "raised" : "lowered",
                       formatList(raised ? up : down),
                       against.empty() ? "" : ", despite " + against.front());
}

std::string briefReasons(const RowExplanation& explanation, const Wording& words) {
    return explanation.neighbours.empty()
               ? fmt::format("{}", fmt::join(strongest(explanation, 1), "; "))
               : neighboursPhrase(explanation, words);
}

std::vector<RowExplanation> raisingReasons(const Predictor& fitted,
                                           std::span<const Feature> features,
                                           std::span<const Row> rows, const std::stop_token& stop) {
    if (rows.empty()) {
        return {};
    }
    const RowsToExplain all(fitted, features, rows, stop);
    std::vector<RowExplanation> explanations(rows.size());
    constexpr std::size_t rowsTogether = 64;
    forEachChunk(rows.size(), rowsTogether, stop, [&](std::size_t begin, std::size_t end) {
        std::ranges::move(all.explain(begin, end, Kept::MostRaising), &explanations[begin]);
    });
    return explanations;
}

std::vector<std::string> briefReasons(const Predictor& fitted, std::span<const Feature> features,
                                      std::span<const Row> rows, const Wording& words,
                                      const std::stop_token& stop) {
    std::vector<std::string> reasons(rows.size());
    std::ranges::transform(raisingReasons(fitted, features, rows, stop), reasons.begin(),
                           [&](const RowExplanation& one) { return briefReasons(one, words); });
    return reasons;
}

std::string valueInWords(const Feature& feature, Row row) {
    const FeatureSpec& spec = feature.spec;
    if (spec.kind == FeatureKind::Hour && !std::isnan(feature.numbers[row])) {
        return fmt::format("{:02}:00", feature.numbers[row]);
    }
    if (spec.kind == FeatureKind::Weekday && !std::isnan(feature.numbers[row])) {
        return feature.text(row);
    }
    if (feature.words && !std::isnan(feature.numbers[row])) {
        constexpr double least = 0.001;
        const double value = feature.numbers[row];
        return feature.words->first +
               (value > 0 && value < least ? "less than " + formatNumber(least)
                                           : formatNumber(value, 2)) +
               feature.words->second;
    }
    if (!spec.hasWords()) {
        return spec.say(briefValue(feature, row));
    }
    const double value = feature.numbers[row];
    return std::isnan(value) ? spec.shownColumn() + " unknown" : spec.sayNumber(value);
}

std::string briefValue(const Feature& feature, Row row) {
    const std::string text = feature.text(row);
    const bool longNumber = isQuantity(feature.spec.kind) && text.size() > 8;
    if (!longNumber) {
        return text.empty() ? "missing" : text;
    }
    // A sum of money may have been saved as 383.40000000000003.
    const std::string tidy = fmt::format("{:.14g}", feature.numbers[row]);
    return tidy.size() <= 9 ? tidy : formatNumber(feature.numbers[row]);
}

std::vector<std::size_t> featuresToShow(const RowExplanation& explanation, const Dataset& data,
                                        const Overview& overview, std::size_t most) {
    std::map<std::string_view, double> weights;
    for (const Reason& reason : explanation.reasons) {
        weights[reason.column] = std::abs(reason.contribution);
    }
    std::vector<std::size_t> features(data.features.size());
    std::iota(features.begin(), features.end(), std::size_t{0});
    std::ranges::stable_sort(features, std::greater(), [&](std::size_t feature) {
        return std::pair(weights[data.features[feature].spec.column],
                         overview.facets[feature].separation);
    });
    features.resize(std::min(features.size(), most));
    return features;
}

const Split& splitTesting(const Dataset& data, const SplitPlan& plan, Row row) {
    for (const Split& split : plan.firstRepeat()) {
        if (std::ranges::binary_search(split.test, row)) {
            return split;
        }
    }
    throw InputError(fmt::format("This row was never tested, so it has no validated score: {}.",
                                 std::ranges::binary_search(data.rows, row)
                                     ? "it lies outside the test rows of " +
                                           planPhrase(plan.summary, data.wording)
                                     : "it has no label"));
}

} // namespace fraudlens
