#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/trees/row_major.h"

namespace fraudlens::trees {

/// A training view with the indexes that all trees of a fit read.
class TrainingTable {
public:
    TrainingTable(const TrainingView& view, const std::stop_token& stop);
    TrainingTable(const TrainingTable&) = delete;
    TrainingTable& operator=(const TrainingTable&) = delete;

    /// Includes rows that are not trained on.
    [[nodiscard]] std::size_t rowCount() const { return labels_.size(); }
    [[nodiscard]] std::size_t featureCount() const { return matrix_.size(); }
    [[nodiscard]] std::span<const Row> trainingRows() const { return rows_; }
    [[nodiscard]] std::span<const std::uint8_t> labels() const { return labels_; }
    [[nodiscard]] std::span<const std::uint64_t> labelBits() const { return labelBits_; }
    [[nodiscard]] const std::array<double, 2>& classWeights() const { return classWeights_; }

    [[nodiscard]] std::span<const double> values(std::size_t feature) const {
        return values_[feature];
    }
    [[nodiscard]] const SortedColumn& sorted(std::size_t feature) const {
        return *sorted_[feature];
    }
    /// Then a row spans more memory than a column, and a node that reads only a few features does
    /// better with the columns.
    [[nodiscard]] bool isWide() const {
        return 4 * featureCount() > rowCount() && featureCount() >= 256;
    }
    [[nodiscard]] std::span<const Position> ranks(std::size_t feature,
                                                  const std::stop_token& stop) const;

    [[nodiscard]] const RowMajor<std::uint8_t>& bucketsByRow() const { return *buckets_; }

    [[nodiscard]] std::shared_ptr<const RowMajor<Position>>
    ranksByRow(const std::stop_token& stop) const;
    [[nodiscard]] std::shared_ptr<const RowMajor<double>>
    valuesByRow(const std::stop_token& stop) const;

private:
    void dropOtherRows(const std::stop_token& stop);

    Matrix matrix_;
    std::span<const std::uint8_t> labels_;
    std::span<const Row> rows_;
    std::array<double, 2> classWeights_;
    std::vector<std::uint8_t> ownLabels_;
    std::vector<Row> ownRows_;
    std::vector<std::uint64_t> labelBits_;
    std::vector<std::span<const double>> values_;
    std::vector<const SortedColumn*> sorted_;
    std::shared_ptr<const RowMajor<std::uint8_t>> buckets_;
};

} // namespace fraudlens::trees
