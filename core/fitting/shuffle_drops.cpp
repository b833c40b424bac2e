#include "core/fitting/shuffle_drops.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fitting/encode.h"
#include "core/metrics/threshold_curve.h"
#include "core/metrics/weighted_precision.h"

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
        take(classes[1], most, 1, 1);
        take(std::span(classes[0]).first(hard), most, 0, negativeWeight);
        take(easy, static_cast<std::size_t>(std::clamp<double>(enough, 500, most)), 0,
             negativeWeight);
    }

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] const std::vector<double>& scores() const { return scores_; }

    [[nodiscard]] double averagePrecision(std::span<const double> scores) const {
        // A score that was mended, not worked out afresh, differs from its equals by rounding.
        constexpr double rounding = 1e-13;
        return weightedAveragePrecision(rankedRows(scores, firstRows(scores.size())), labels_,
                                        weights_, rounding);
    }

private:
    void take(std::span<const ScoredRow> from, std::size_t most, std::uint8_t label,
              double weight) {
        const std::size_t count = std::min(most, from.size());
        for (std::size_t place = 0; place < count; ++place) {
            const double each = static_cast<double>(from.size()) / count;
            const ScoredRow& taken = from[(2 * place + 1) * from.size() / (2 * count)];
            rows_.push_back(taken.row);
            scores_.push_back(taken.score);
            labels_.push_back(label);
            weights_.push_back(weight * each);
        }
    }

    std::vector<Row> rows_;
    std::vector<double> scores_;
    std::vector<std::uint8_t> labels_;
    std::vector<double> weights_;
};

class Shuffler {
public:
    Shuffler(const Dataset& data, const Predictor& model, std::span<const Row> rows,
             const ShuffleOptions& options, const std::stop_token& stop)
        : model_(model), heldOut_(rows), seed_(options.seed), stop_(stop), features_(data.features),
          sample_(sampleOf(data, options.trueShare)),
          sampleFeatures_(takeRows(data.features, sample_.rows())),
          samplePlaces_(firstRows(rowCount())), sampleRows_(sampleFeatures_, samplePlaces_),
          intactPrecision_(sample_.averagePrecision(sample_.scores())) {}

    /// Sets the drops of some of the columns.
    void measure(std::span<const FeatureColumn> columns, std::span<const std::size_t> some,
                 std::span<ColumnDrop> drops) const {
        std::vector<FeatureChange> changes(some.size());
        parallelFor(some.size(), [&](std::size_t place) {
            throwIfStopped(stop_);
            const std::vector<Row> rows = donors(some[place]);
            for (const std::size_t feature : columns[some[place]].features) {
                changes[place].push_back(takeRows(features_[feature], rows));
            }
        });
        const ChangedScores scores = model_.scoreChanged(sampleRows_, changes, stop_);
        parallelFor(some.size(), [&](std::size_t place) {
            throwIfStopped(stop_);
            if (scores[place] != sample_.scores()) {
                drops[some[place]].drop =
                    intactPrecision_ - sample_.averagePrecision(scores[place]);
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

    const Predictor& model_;
    std::span<const Row> heldOut_;
    std::uint64_t seed_;
    const std::stop_token& stop_;
    std::span<const Feature> features_;
    StandIns sample_;
    std::vector<Feature> sampleFeatures_;
    std::vector<Row> samplePlaces_;
    FeatureRows sampleRows_;
    double intactPrecision_;
};

} // namespace

std::vector<ColumnDrop> shuffleDrops(const Dataset& data, const Predictor& model,
                                     std::span<const Row> rows, const ShuffleOptions& options,
                                     const std::stop_token& stop) {
    constexpr std::size_t scoresAtOnce = 4'000'000;
    const std::vector<FeatureColumn> columns = featuresByColumn(data.features, model.features());
    std::vector<ColumnDrop> drops;
    std::vector<std::size_t> read;
    for (const FeatureColumn& column : columns) {
        if (column.isRead) {
            read.push_back(drops.size());
        }
        const FeatureSpec& spec = data.features[column.features.front()].spec;
        drops.push_back({.column = spec.column, .shown = spec.shownColumn()});
    }

    const Shuffler shuffler(data, model, rows, options, stop);
    const std::size_t together = scoresAtOnce / shuffler.rowCount();
    for (std::size_t first = 0; first < read.size(); first += together) {
        shuffler.measure(columns,
                         std::span(read).subspan(first, std::min(together, read.size() - first)),
                         drops);
    }
    return drops;
}

} // namespace fraudlens
