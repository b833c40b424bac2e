#include "tests/core/learn/examples.h"

#include "core/base/random.h"

namespace fraudlens::test {

Example::Example(const Columns& columns, std::vector<std::uint8_t> rowLabels, std::size_t trainRows)
    : labels(std::move(rowLabels)) {
    for (const auto& values : columns) {
        const std::string name = "x" + std::to_string(matrix.size());
        inputs.push_back({.feature = {name, name}});
        matrix.push_back(MatrixColumn{values});
    }
    for (Row row = 0; row < labels.size(); ++row) {
        (row < trainRows ? train : test).push_back(row);
    }
}

Columns Example::columns() const {
    Columns copy;
    for (const MatrixColumn& column : matrix) {
        copy.emplace_back(column.values.begin(), column.values.end());
    }
    return copy;
}

std::unique_ptr<Model> Example::fit(std::string_view id, const Settings& changed,
                                    const std::stop_token& stop) const {
    const ModelSpec& spec = learnerSpec(id);
    Settings settings = changed;
    for (const SettingSpec& setting : spec.settings) {
        settings.try_emplace(setting.name, setting.defaultValue);
    }
    return spec.makeLearner(settings)->fit({matrix, inputs, labels, train, classWeights}, 1, stop);
}

std::vector<double> Example::testScores(const Model& model) const {
    return model.score(matrix, test, {});
}

Example shiftedExample(std::size_t rows, std::size_t columns, double positiveShare,
                       std::uint64_t seed) {
    Random random(seed);
    std::vector<std::uint8_t> labels(rows);
    Columns values(columns, std::vector<double>(rows));
    for (std::size_t row = 0; row < rows; ++row) {
        labels[row] = row == 0 || (row > 1 && random.uniform() < positiveShare) ? 1 : 0;
        for (std::size_t column = 0; column < columns; ++column) {
            values[column][row] = random.normal() + (column < 2 ? 2.5 * labels[row] : 0);
        }
    }
    return {values, std::move(labels), rows * 3 / 4};
}

} // namespace fraudlens::test
