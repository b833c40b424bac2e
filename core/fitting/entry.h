#pragma once

#include "core/fitting/balancing.h"
#include "core/fitting/catalogue.h"

#include <string_view>

namespace fraudlens {

/// One line of a comparison: a model with its settings and balancing, a rule, or a column of
/// scores.
struct Entry {
    std::string id;    ///< Its text, such as "forest:trees=300", which keys every result.
    std::string model; ///< The id of its spec.
    Settings settings; ///< Only those that were stated.
    Balance balance = Balance::None;
    std::size_t topFeatures = 0; ///< Keep this many, chosen inside each fit; 0 keeps all.
    std::string subject;         ///< For given scores: the rule's text, or the column's name.
    bool history = true;         ///< Whether it may use history features.
    bool byAmount = false;       ///< Ranks by expected loss.
    std::string name;            ///< The user's name for a rule, shown in place of its text.
    /// A rule that was picked while looking at every row, the tested ones included.
    bool chosenOnAllRows = false;

    [[nodiscard]] const RecipeSpec& spec() const;
    [[nodiscard]] bool isRule() const;
    [[nodiscard]] RecipePtr recipe() const { return spec().makeRecipe(*this); }

    bool operator==(const Entry&) const = default;
};

[[nodiscard]] Entry ruleEntry(const std::string& text);
[[nodiscard]] Entry scoreColumnEntry(const std::string& column);

/// The subjects of those entries that are of this spec: the rules' texts, or the columns of scores.
[[nodiscard]] std::vector<std::string> subjectsOf(std::span<const Entry> entries,
                                                  const RecipeSpec& spec);
[[nodiscard]] Balance parseBalance(std::string_view text);

/// Reads "forest:trees=300:balance=smote", "forest:top=5", "column=NAME" or a rule. `balance`
/// applies unless the text states its own, and is then added to the id.
[[nodiscard]] Entry parseEntry(std::string_view text, Balance balance = Balance::None);

/// The shortest text that parses to the same model, settings and balancing.
[[nodiscard]] std::string entryText(const Entry& entry);

/// The setting by which a model finds features of its own.
inline constexpr std::string_view findSetting = "find";
[[nodiscard]] bool findsFeatures(const Entry& entry);

/// The same, finding features or not.
[[nodiscard]] Entry withFinding(Entry entry, bool finds);

/// The same without history features.
[[nodiscard]] Entry twinOf(Entry entry);
/// "Random forest (trees 300, SMOTE)".
[[nodiscard]] std::string entryName(const Entry& entry);

/// The stated settings, with defaults for the rest.
[[nodiscard]] Settings fullSettings(const Entry& entry);

[[nodiscard]] bool canBalance(const RecipeSpec& spec, Balance balance);

} // namespace fraudlens
