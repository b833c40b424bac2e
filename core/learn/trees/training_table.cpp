#include "core/learn/trees/training_table.h"

#include "core/base/error.h"
#include "core/base/random.h"

#include <algorithm>
#include <numeric>

namespace fraudlens::trees {

TrainingTable::TrainingTable(const TrainingView& view, const std::stop_token& stop)
    : matrix_(view.matrix), labels_(view.labels), rows_(view.rows),
      classWeights_(view.classWeights), values_(matrix_.size()), sorted_(matrix_.size()) {
    if (classWeights_[0] == classWeights_[1]) {
        classWeights_ = {1, 1};
    }
    if (rows_.size() < rowCount() / 5 * 2) {
        dropOtherRows(stop);
    }
    if (rowCount() > SortedColumn::maxRows) {
        throw InputError("Trees can learn from at most 1,073,741,824 rows.");
    }
    labelBits_.resize(rowCount() / 64 + 1);
    for (const Row row : rows_) {
        labelBits_[row / 64] |= std::uint64_t{labels_[row]} << (row % 64);
    }
    // Folds start at different columns, so that they share the sorting and do not queue for it.
    const std::size_t first =
        mixBits(std::reduce(rows_.begin(), rows_.end(), std::uint64_t{0})) % featureCount();
    parallelFor(featureCount(), [&](std::size_t step) {
        throwIfStopped(stop);
        const std::size_t feature = (first + step) % featureCount();
        values_[feature] = matrix_[feature].values.doubles();
        sorted_[feature] = &matrix_[feature].cache->get<SortedColumn>(
            [&] { return SortedColumn(values(feature), stop); });
    });
    buckets_ = RowMajor<std::uint8_t>::shared(
        matrix_, [&](std::size_t feature, auto&) { return sorted(feature).buckets(); }, stop);
}

// With few training rows, a copy of them costs less than stepping over the others.
void TrainingTable::dropOtherRows(const std::stop_token& stop) {
    parallelFor(featureCount(), [&](std::size_t feature) {
        throwIfStopped(stop);
        matrix_[feature] = MatrixColumn{matrix_[feature].values.take(rows_)};
    });
    ownLabels_.resize(rows_.size());
    std::ranges::transform(rows_, ownLabels_.begin(), [&](Row row) { return labels_[row]; });
    ownRows_.resize(rows_.size());
    std::iota(ownRows_.begin(), ownRows_.end(), Row{0});
    labels_ = ownLabels_;
    rows_ = ownRows_;
}

std::shared_ptr<const RowMajor<Position>>
TrainingTable::ranksByRow(const std::stop_token& stop) const {
    return RowMajor<Position>::shared(
        matrix_,
        [&](std::size_t feature, std::vector<Position>& ranks) {
            sorted(feature).writeRanks(ranks, stop);
            return std::span<const Position>(ranks);
        },
        stop);
}

std::span<const Position> TrainingTable::ranks(std::size_t feature,
                                               const std::stop_token& stop) const {
    return matrix_[feature].cache->get<std::vector<Position>>([&] {
        std::vector<Position> ranks;
        sorted(feature).writeRanks(ranks, stop);
        return ranks;
    });
}

std::shared_ptr<const RowMajor<double>>
TrainingTable::valuesByRow(const std::stop_token& stop) const {
    return RowMajor<double>::shared(
        matrix_, [&](std::size_t feature, auto&) { return values(feature); }, stop);
}

} // namespace fraudlens::trees
