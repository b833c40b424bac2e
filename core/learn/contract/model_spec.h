#pragma once

#include "core/learn/contract/learner.h"

#include <functional>
#include <map>
#include <string>

namespace fraudlens {

/// One setting, as the window's form and the command line offer it.
struct SettingSpec {
    std::string name;  ///< "trees", as in `forest:trees=300`.
    std::string label; ///< "Trees".
    std::string help;
    double defaultValue = 0;
    double min = 0;
    double max = 0;
    bool whole = true;

    [[nodiscard]] bool isSwitch() const { return whole && min == 0 && max == 1; }
};

using Settings = std::map<std::string, double, std::less<>>;

[[nodiscard]] inline Settings withDefaults(Settings stated, std::span<const SettingSpec> settings) {
    for (const SettingSpec& setting : settings) {
        stated.try_emplace(setting.name, setting.defaultValue);
    }
    return stated;
}

/// One learner: what it is called, what it can be told, and how it is made and loaded.
struct ModelSpec {
    std::string id;
    std::string name;
    std::string description; ///< One line.
    std::vector<SettingSpec> settings;
    std::string group; ///< Its heading in the list, which the catalogue gives it.
    bool usesLabels = true;
    bool usesWeights = true;
    bool keepsTrainingRows = false;
    /// Its fits are small, and a blend may want the same ones, so a run keeps them.
    bool sharesFits = false;

    /// Receives a value within its range for every setting.
    std::function<std::unique_ptr<Learner>(const Settings&)> makeLearner;
    /// Undoes Model::save. The data comes from a file, so anything wrong with it, such as a column
    /// past `columnCount`, must throw a std::exception.
    std::function<std::unique_ptr<Model>(const nlohmann::json&, std::size_t columnCount)> load;
};

} // namespace fraudlens
