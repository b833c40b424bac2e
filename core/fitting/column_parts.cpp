#include "core/fitting/column_parts.h"

#include <unordered_map>

namespace fraudlens {

std::vector<ColumnParts> partsByColumn(const Predictor& model, std::span<const Feature> features) {
    std::vector<ColumnParts> columns;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const Feature& feature : features) {
        const auto [place, isNew] = places.try_emplace(feature.spec.column, columns.size());
        if (isNew) {
            columns.push_back({columns.size()});
        }
        columns[place->second].features.push_back(feature);
    }
    for (std::size_t input = 0; input < model.inputs.size(); ++input) {
        columns[places.at(model.inputs[input].feature.column)].inputs.push_back(input);
    }
    for (std::size_t input = 0; model.loss && input < model.loss->inputs.size(); ++input) {
        columns[places.at(model.loss->inputs[input].feature.column)].moneyInputs.push_back(input);
    }
    return columns;
}

} // namespace fraudlens
