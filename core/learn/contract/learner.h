#pragma once

#include "core/learn/contract/input.h"
#include "core/learn/contract/matrix.h"
#include "core/learn/contract/reasons.h"

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <functional>
#include <optional>
#include <stop_token>

namespace fraudlens {

/// Both sides are ascending, and hold both classes.
struct InnerSplit {
    std::vector<Row> train;
    std::vector<Row> test;
};

/// The rows that one fit may learn from. The matrix also holds other rows, which must not affect
/// the model. Both classes are present, unless the model's spec says that it uses no labels.
struct TrainingView {
    Matrix matrix;
    std::vector<Input> inputs;            ///< What each column of the matrix means.
    std::span<const std::uint8_t> labels; ///< 0 or 1, for every row of the matrix.
    std::span<const Row> rows;            ///< Ascending and distinct.
    /// The weight of a negative row and of a positive row.
    std::array<double, 2> classWeights{1, 1};
    /// Splits some of the rows by the run's own rule. It may be empty.
    std::function<std::vector<InnerSplit>(std::span<const Row>, std::size_t)> splitter;

    /// Up to `count` splits of `rows`, in which each is tested at most once; perhaps none. Every
    /// model of one fold gets the same.
    [[nodiscard]] std::vector<InnerSplit> innerSplits(std::size_t count) const {
        return splitter ? splitter(rows, count) : std::vector<InnerSplit>();
    }
};

/// Other values for some of a matrix's columns, each with its place.
using ColumnChange = std::vector<std::pair<std::size_t, MatrixColumn>>;
using ChangedScores = std::vector<std::vector<double>>;

/// An immutable result, which many threads may use at once.
class Model {
public:
    virtual ~Model() = default;

    /// A score in [0, 1] for each of `rows`, in their order. No row's score depends on another's.
    [[nodiscard]] virtual std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                                    const std::stop_token& stop) const = 0;

    /// For each change by itself, the scores of all the matrix's rows, right to rounding. No two
    /// changes share a column. A model may know a quicker way than scoring afresh.
    [[nodiscard]] virtual ChangedScores scoreChanged(const Matrix& matrix,
                                                     std::span<const ColumnChange> changes,
                                                     const std::stop_token& stop) const;

    /// Each row's reasons, which do not depend on the other rows.
    [[nodiscard]] virtual std::vector<Reasons> explainRows(const Matrix& matrix,
                                                           std::span<const Row> rows,
                                                           const std::stop_token& stop) const = 0;

    /// If its fit made one on the way: its like, which learned only from the training side of
    /// `innerSplits(1)`. It is not saved.
    [[nodiscard]] virtual const Model* trial() const { return nullptr; }

    /// Data from which the spec's `load` makes a model with identical scores.
    [[nodiscard]] virtual nlohmann::json save() const = 0;

    /// The score as an SQL expression of these names, one for each column; nothing if it is none.
    [[nodiscard]] virtual std::optional<std::string>
    formula(std::span<const std::string> /*columns*/) const {
        return std::nullopt;
    }
};

/// For a model that gains nothing from explaining many rows together.
class RowByRowModel : public Model {
public:
    [[nodiscard]] std::vector<Reasons> explainRows(const Matrix& matrix, std::span<const Row> rows,
                                                   const std::stop_token& stop) const final;

private:
    [[nodiscard]] virtual Reasons explainRow(const Matrix& matrix, Row row) const = 0;
};

/// Immutable settings.
class Learner {
public:
    virtual ~Learner() = default;

    /// Gives the same model on any number of threads. Throws Cancelled soon after a stop.
    [[nodiscard]] virtual std::unique_ptr<Model> fit(const TrainingView& view, std::uint64_t seed,
                                                     const std::stop_token& stop) const = 0;
};

} // namespace fraudlens
