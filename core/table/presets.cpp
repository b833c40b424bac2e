#include "core/table/presets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens {
namespace {

/// The ULB card data: Time, V1 … V28, Amount, Class.
Preset ulbPreset() {
    using enum Preset::Values;
    constexpr int components = 28;
    Preset ulb{.columns = {{"Time", NotNegative}},
               .telltale = "V28",
               .secondsColumn = "Time",
               .labelsFraud = true,
               .models = {"constant", "handmade", "cart", "knn", "bagging", "forest", "extra-trees",
                          "auto"}};
    for (int component = 1; component <= components; ++component) {
        ulb.columns.push_back({fmt::format("V{}", component), Signed});
    }
    ulb.columns.push_back({"Amount", NotNegative});
    ulb.columns.push_back({"Class", ZeroOrOne});
    return ulb;
}

} // namespace

std::span<const Preset> presets() {
    static const std::array all{ulbPreset()};
    return all;
}

const Preset* presetOf(const Table& table) {
    const auto isPresent = [&](const Preset::KnownColumn& column) {
        return table.find(column.name).has_value();
    };
    for (const Preset& preset : presets()) {
        if (std::all_of(preset.columns.begin(), preset.columns.end() - 1, isPresent)) {
            return &preset;
        }
    }
    return nullptr;
}

bool presetLabelsFraud(const Table& table) {
    const Preset* preset = presetOf(table);
    return preset != nullptr && preset->labelsFraud;
}

bool isPresetTime(const Table& table, const Column& column) {
    const Preset* preset = presetOf(table);
    return preset != nullptr && table.find(preset->secondsColumn) == table.find(column.name);
}

} // namespace fraudlens
