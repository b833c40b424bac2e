#pragma once

#include "core/learn/contract/model_spec.h"

#include <array>
#include <string_view>

namespace fraudlens {

enum class Balance { None, Weights, Undersample, Smote, SmoteEnn };

/// The options' words and the window's, in the order of Balance.
inline constexpr std::array<std::string_view, 5> balanceIds{"none", "weights", "undersample",
                                                            "smote", "smote-enn"};
inline constexpr std::array<std::string_view, 5> balanceNames{
    "None", "Class weights", "Undersampling", "SMOTE", "SMOTE-ENN"};

/// One line of a comparison: a model with its settings and balancing, or a column of scores.
struct Entry {
    std::string id; ///< Its text, such as "forest:trees=300", which keys every result.
    std::string model;
    Settings settings; ///< Only those that were stated.
    Balance balance = Balance::None;
    std::size_t topFeatures = 0; ///< Keep this many, chosen inside each fit; 0 keeps all.
    std::string scoreColumn;     ///< In place of a model: scores that another tool made.
    bool history = true;         ///< Whether it may use history features.
    bool byAmount = false;       ///< Ranks by expected loss.

    /// Whether its scores come from outside: from a column, or from a rule whose text is the id.
    [[nodiscard]] bool isColumn() const { return model.empty(); }
    [[nodiscard]] bool isRule() const { return model.empty() && scoreColumn.empty(); }
    bool operator==(const Entry&) const = default;
};

[[nodiscard]] inline Entry ruleEntry(std::string text) {
    return {.id = std::move(text)};
}
[[nodiscard]] Balance parseBalance(std::string_view text);

/// Reads "forest:trees=300:balance=smote", "forest:top=5", "column=NAME" or a rule. `balance`
/// applies unless the text states its own, and is then added to the id.
[[nodiscard]] Entry parseEntry(std::string_view text, Balance balance = Balance::None);

/// The shortest text that parses to the same model, settings and balancing.
[[nodiscard]] std::string entryText(const Entry& entry);

/// The same without history features.
[[nodiscard]] Entry twinOf(Entry entry);
/// "Random forest (trees 300, SMOTE)".
[[nodiscard]] std::string entryName(const Entry& entry);

/// The stated settings, with defaults for the rest.
[[nodiscard]] Settings fullSettings(const Entry& entry);

[[nodiscard]] bool canBalance(const ModelSpec& spec, Balance balance);

} // namespace fraudlens
