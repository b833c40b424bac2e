#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"
#include "core/learn/knn/changed_shares.h"
#include "core/learn/knn/search.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

constexpr std::size_t mostNeighbours = 200;

knn::Space standardSpace(const Matrix& matrix, const ClassRows& rows, const std::stop_token& stop) {
    knn::Space space{.matrix = matrix};
    for (const Moments& column : columnMoments(matrix, rows, stop)) {
        space.scalings.push_back(column.standard);
    }
    return space;
}

class NeighbourModel final : public RowByRowModel {
public:
    /// `rowNames` is empty unless the matrix holds only the rows that a saved model kept.
    NeighbourModel(const TrainingView& view, const ClassRows& rows, std::size_t k,
                   std::vector<Row> rowNames, const std::stop_token& stop)
        : space_(standardSpace(view.matrix, rows, stop)), index_(space_, rows, stop),
          k_(std::min(k, view.rows.size())), rowNames_(std::move(rowNames)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        return knn::neighbourShares({space_, matrix, k_}, index_, rows, stop);
    }

    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const override {
        // A search skips most training rows only while columns and positives are few.
        const double searched =
            1.0 * index_.positives().rows().size() / index_.rowCount() + matrix.size() / 4000.0;
        return matrix.size() >= 12 && searched * changes.size() > 2
                   ? knn::changedShares({space_, matrix, k_}, index_, changes, stop)
                   : Model::scoreChanged(matrix, changes, stop);
    }

    [[nodiscard]] Reasons explainRow(const Matrix& matrix, Row row) const override {
        Reasons reasons;
        for (const auto& [trained, positive, distance] :
             knn::nearestRows({space_, matrix, k_}, index_, row)) {
            reasons.neighbours.push_back({nameOf(trained), positive, distance});
        }
        auto& all = reasons.neighbours;
        const double last = all.back().distance;
        const auto tied = std::ranges::count(all, last, &Neighbour::distance);
        const double placesLeft = k_ - (all.size() - tied);
        for (Neighbour& neighbour : all) {
            neighbour.share = (neighbour.distance == last ? placesLeft / tied : 1) / k_;
            neighbour.distance = std::min(std::sqrt(neighbour.distance), saved::anyFinite);
        }
        return reasons;
    }

    /// The negatives, then the positives, each ascending: loading then repeats the fit exactly.
    [[nodiscard]] nlohmann::json save() const override {
        const ClassRows byClass = index_.rows();
        std::vector<Row> rows = byClass[0];
        rows.insert(rows.end(), byClass[1].begin(), byClass[1].end());
        auto columns = nlohmann::json::array();
        std::vector<double> values(rows.size());
        for (const MatrixColumn& column : space_.matrix) {
            std::ranges::transform(rows, values.begin(), [&](Row at) { return column.values[at]; });
            columns.emplace_back(values);
        }
        std::ranges::transform(rows, rows.begin(), [&](Row at) { return nameOf(at); });
        nlohmann::json data{{"k", k_}, {"negatives", byClass[0].size()}, {"rows", rows}};
        data["columns"] = std::move(columns);
        return data;
    }

private:
    [[nodiscard]] Row nameOf(Row row) const { return rowNames_.empty() ? row : rowNames_[row]; }

    knn::Space space_;
    knn::Index index_;
    std::size_t k_;
    std::vector<Row> rowNames_;
};

std::unique_ptr<Learner> makeNeighbourLearner(const Settings& settings) {
    return learnerFrom([k = static_cast<std::size_t>(settings.at("k"))](
                           const TrainingView& view, std::uint64_t, const std::stop_token& stop) {
        return std::make_unique<NeighbourModel>(view, rowsByClass(view), k, std::vector<Row>(),
                                                stop);
    });
}

std::unique_ptr<Model> loadNeighbours(const nlohmann::json& data, std::size_t columnCount) {
    constexpr std::size_t rowLimit = std::numeric_limits<Row>::max();
    std::vector<Row> names;
    for (const nlohmann::json& name : saved::list(data.at("rows"), 2, rowLimit)) {
        names.push_back(static_cast<Row>(saved::index(name, rowLimit)));
    }
    const std::size_t k = saved::index(data.at("k"), mostNeighbours + 1);
    const std::size_t negatives = saved::index(data.at("negatives"), names.size());
    saved::require(k > 0 && negatives > 0, "a count of rows");

    std::vector<std::uint8_t> labels(negatives, 0);
    labels.resize(names.size(), 1);
    std::vector<Row> rows(names.size());
    std::iota(rows.begin(), rows.end(), 0);
    TrainingView view{.labels = labels, .rows = rows};
    for (const nlohmann::json& column : saved::list(data.at("columns"), columnCount, columnCount)) {
        view.matrix.push_back(MatrixColumn{saved::numbers(column, names.size())});
    }
    return std::make_unique<NeighbourModel>(view, rowsByClass(view), k, std::move(names),
                                            std::stop_token());
}

} // namespace

ModelSpec knnSpec() {
    return {.id = "knn",
            .name = "k-NN",
            .description = "Scores a row by the classes of the most similar training rows.",
            .settings = {{.name = "k",
                          .label = "Neighbours",
                          .help = "How many of the nearest training rows vote.",
                          .defaultValue = 5,
                          .min = 1,
                          .max = mostNeighbours}},

            .usesWeights = false,
            .keepsTrainingRows = true,
            .makeLearner = makeNeighbourLearner,
            .load = loadNeighbours};
}

} // namespace fraudlens
