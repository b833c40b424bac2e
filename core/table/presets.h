#pragma once

#include "core/table/table.h"

#include <span>
#include <string>
#include <vector>

namespace fraudlens {

/// A well-known layout, and what is known of it that its names and values do not show.
struct Preset {
    enum class Values { NotNegative, Signed, ZeroOrOne };

    struct KnownColumn {
        std::string name;
        Values values; ///< By these a file without its header is recognised.
    };

    /// The label is the last, and a file that is to be scored may lack it.
    std::vector<KnownColumn> columns;
    /// A model that reads this column was trained on the layout.
    std::string telltale;
    /// A time in seconds, which the published models use as a feature.
    std::string secondsColumn;
    /// A label of 1 is a fraud, even where most rows have it.
    bool labelsFraud = false;
    /// The ids of the models to start with: those of its published comparison.
    std::vector<std::string> models;
};

[[nodiscard]] std::span<const Preset> presets();

/// The one whose columns the table has, the label aside; or null.
[[nodiscard]] const Preset* presetOf(const Table& table);

[[nodiscard]] bool presetLabelsFraud(const Table& table);
[[nodiscard]] bool isPresetTime(const Table& table, const Column& column);

} // namespace fraudlens
