#pragma once

#include "core/table/lexicon.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace fraudlens {

/// Whether the lexicon has this word, in any letter case, under that hint or for such an owner.
[[nodiscard]] bool hintsAt(std::string_view word, Hint hint);
[[nodiscard]] bool hintsAt(std::string_view word, Owner owner);

template <class... Hints>
[[nodiscard]] bool hintsAtAny(std::string_view word, Hints... hints) {
    return (hintsAt(word, hints) || ...);
}

/// A column's name as lower-case words, or tokens: "isFlaggedFraud" and "IS_FLAGGED_FRAUD" are the
/// same three. Each question takes any number of `Hint`s and `Owner`s, of which one must fit.
class NameWords {
public:
    explicit NameWords(std::string_view name);

    [[nodiscard]] std::size_t size() const { return words_.size(); }
    [[nodiscard]] const std::string& joined() const { return joined_; }

    /// Of the words run together.
    template <class... Hints>
    [[nodiscard]] bool is(Hints... hints) const {
        return hintsAtAny(joined_, hints...);
    }
    template <class... Hints>
    [[nodiscard]] bool has(Hints... hints) const {
        return std::ranges::any_of(
            words_, [&](const std::string& word) { return hintsAtAny(word, hints...); });
    }
    /// Every word fits.
    template <class... Hints>
    [[nodiscard]] bool hasOnly(Hints... hints) const {
        return std::ranges::all_of(
            words_, [&](const std::string& word) { return hintsAtAny(word, hints...); });
    }
    template <class... Hints>
    [[nodiscard]] bool endsWith(Hints... hints) const {
        return !words_.empty() && hintsAtAny(words_.back(), hints...);
    }

    /// Whether a word of `first` stands anywhere before one of the others.
    template <class... Hints>
    [[nodiscard]] bool hasBefore(Hint first, Hints... hints) const {
        const auto found = std::ranges::find_if(
            words_, [&](const std::string& word) { return hintsAt(word, first); });
        return std::any_of(found, words_.end(),
                           [&](const std::string& word) { return hintsAtAny(word, hints...); });
    }

    /// The kind of owner that it names, or null: `merchant_id` names one, `merchant_city` none.
    /// `more` may stand beside the owner too.
    [[nodiscard]] const OwnerKind* owner(Hint more = {}) const;

private:
    std::vector<std::string> words_;
    std::string joined_;
};

} // namespace fraudlens
