#include "core/fitting/shuffle_drops.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fitting/column_parts.h"
#include "core/fitting/encode.h"
#include "core/metrics/threshold_curve.h"

namespace fraudlens {
namespace {

/// Held-out rows that stand for all of them. AP hangs on the positives and on the negatives that
/// score high; of the others every so many is taken, and weighed up.
class StandIns {
public:
    StandIns(std::span<const ScoredRow> ranked, std::span<const std::uint8_t> labels,
             double negativeWeight) {
        constexpr std::size_t hardNegatives = 2000;
        constexpr std::size_t most = 4000;
        std::array<std::vector<ScoredRow>, 2> classes;
        for (const ScoredRow& row : ranked) {
            classes[labels[row.row]].push_back(row);
        }
        const std::size_t hard = std::min(hardNegatives, classes[0].size());
        const auto easy = std::span(classes[0]).subspan(hard);
        // Enough that each weighs little beside the positives, should a shuffle lift it among them.
        const double enough =
            400 * negativeWeight * easy.size() / std::max<std::size_t>(classes[1].size(), 1);
        take(classes[1], most, {.positive = 1});
        take(std::span(classes[0]).first(hard), most, {.negative = negativeWeight});
        take(easy, static_cast<std::size_t>(std::clamp<double>(enough, 500, most)),
             {.negative = negativeWeight});
    }

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] const std::vector<double>& scores() const { return scores_; }

    [[nodiscard]] double averagePrecision(std::span<const double> scores) const {
        // A score that was mended, not worked out afresh, differs from its equals by rounding.
        constexpr double rounding = 1e-13;
        const std::vector<ScoredRow> ranked = rankedRows(scores, firstRows(scores.size()));
        Weights passed;
        double counted = 0;
        double sum = 0;
        for (std::size_t place = 0; place < ranked.size(); ++place) {
            passed.negative += weights_[ranked[place].row].negative;
            passed.positive += weights_[ranked[place].row].positive;
            if (place + 1 == ranked.size() ||
                ranked[place].score - ranked[place + 1].score > rounding) {
                sum += (passed.positive - std::exchange(counted, passed.positive)) *
                       passed.positive / (passed.positive + passed.negative);
            }
        }
        return sum / passed.positive;
    }

private:
    struct Weights {
        double negative = 0;
        double positive = 0;
    };

    void take(std::span<const ScoredRow> from, std::size_t most, Weights weights) {
        const std::size_t count = std::min(most, from.size());
        for (std::size_t place = 0; place < count; ++place) {
            const double each = static_cast<double>(from.size()) / count;
            const ScoredRow& taken = from[(2 * place + 1) * from.size() / (2 * count)];
            rows_.push_back(taken.row);
            scores_.push_back(taken.score);
            weights_.push_back({weights.negative * each, weights.positive * each});
        }
    }

    std::vector<Row> rows_;
    std::vector<double> scores_;
    std::vector<Weights> weights_;
};

class Shuffler {
public:
    Shuffler(const Dataset& data, const Predictor& model, std::span<const Row> rows,
             const ShuffleOptions& options, const std::stop_token& stop)
        : model_(model), heldOut_(rows), seed_(options.seed), stop_(stop),
          sample_(sampleOf(data, options.trueShare)) {
        const std::vector<Feature> own = takeRows(data.features, sample_.rows());
        matrix_ = encode(model.inputs, own);
        money_ = model.loss ? encode(model.loss->inputs, own) : Matrix();
        intact_ = model.loss ? model.model->score(matrix_, firstRows(rowCount()), stop)
                             : sample_.scores();
        intactPrecision_ = precisionOf(intact_, money_);
    }

    void measure(std::span<const ColumnParts> columns, std::span<ColumnDrop> drops) const {
        std::vector<ColumnChange> changes(columns.size());
        std::vector<Matrix> money(columns.size(), money_);
        parallelFor(columns.size(), [&](std::size_t place) {
            throwIfStopped(stop_);
            const ColumnParts& parts = columns[place];
            const std::vector<Feature> shuffled = takeRows(parts.features, donors(parts.place));
            for (const std::size_t input : parts.inputs) {
                changes[place].emplace_back(input,
                                            encode({&model_.inputs[input], 1}, shuffled).front());
            }
            for (const std::size_t input : parts.moneyInputs) {
                money[place][input] = encode({&model_.loss->inputs[input], 1}, shuffled).front();
            }
        });
        const ChangedScores scores = model_.model->scoreChanged(matrix_, changes, stop_);
        parallelFor(columns.size(), [&](std::size_t place) {
            throwIfStopped(stop_);
            if (scores[place] != intact_ || !columns[place].moneyInputs.empty()) {
                drops[columns[place].place].drop =
                    intactPrecision_ - precisionOf(scores[place], money[place]);
            }
        });
    }

    [[nodiscard]] std::size_t rowCount() const { return sample_.rows().size(); }

private:
    [[nodiscard]] StandIns sampleOf(const Dataset& data, std::optional<double> trueShare) const {
        const std::vector<ScoredRow> ranked =
            rankedRows(model_.score(data.features, heldOut_, stop_), heldOut_);
        return {ranked, data.labels,
                ThresholdCurve(ranked, data.labels).withTrueShare(trueShare).negativeWeight()};
    }

    /// The rows whose values the sample gets: any of the held-out ones, each at most once.
    [[nodiscard]] std::vector<Row> donors(std::size_t column) const {
        std::vector<Row> rows(heldOut_.begin(), heldOut_.end());
        Random random(deriveSeed(seed_, column));
        for (std::size_t place = 0; place < rowCount(); ++place) {
            std::swap(rows[place], rows[place + random.below(rows.size() - place)]);
        }
        rows.resize(rowCount());
        return rows;
    }

    [[nodiscard]] double precisionOf(std::vector<double> scores, const Matrix& money) const {
        if (model_.loss) {
            model_.loss->weigh(scores, money);
        }
        return sample_.averagePrecision(scores);
    }

    const Predictor& model_;
    std::span<const Row> heldOut_;
    std::uint64_t seed_;
    const std::stop_token& stop_;
    StandIns sample_;
    Matrix matrix_;
    Matrix money_;
    std::vector<double> intact_;
    double intactPrecision_ = 0;
};

} // namespace

std::vector<ColumnDrop> shuffleDrops(const Dataset& data, const Predictor& model,
                                     std::span<const Row> rows, const ShuffleOptions& options,
                                     const std::stop_token& stop) {
    constexpr std::size_t scoresAtOnce = 4'000'000;
    std::vector<ColumnParts> columns = partsByColumn(model, data.features);
    std::vector<ColumnDrop> drops;
    drops.reserve(columns.size());
    for (const ColumnParts& parts : columns) {
        const FeatureSpec& spec = parts.features.front().spec;
        drops.push_back({.column = spec.column, .shown = spec.shownColumn()});
    }
    std::erase_if(columns, [](const ColumnParts& parts) {
        return parts.inputs.empty() && parts.moneyInputs.empty();
    });

    const Shuffler shuffler(data, model, rows, options, stop);
    const std::size_t together = scoresAtOnce / shuffler.rowCount();
    for (std::size_t first = 0; first < columns.size(); first += together) {
        shuffler.measure(
            std::span(columns).subspan(first, std::min(together, columns.size() - first)), drops);
    }
    return drops;
}

} // namespace fraudlens
