#include "core/table/name_words.h"

#include "core/table/words.h"

namespace fraudlens {
namespace {

bool isOwnerWord(std::string_view word) {
    return std::ranges::any_of(ownerKinds,
                               [&](const OwnerKind& kind) { return hintsAt(word, kind.hint); });
}

/// "customerid" is the same two words as "customer_id".
std::vector<std::string> withOwnersApart(const std::vector<std::string>& words) {
    std::vector<std::string> parted;
    for (const std::string& word : words) {
        const auto* ending = std::ranges::find_if(ownerEndings, [&](std::string_view end) {
            return word.ends_with(end) && isOwnerWord(word.substr(0, word.size() - end.size()));
        });
        if (ending == ownerEndings.end()) {
            parted.push_back(word);
        } else {
            parted.push_back(word.substr(0, word.size() - ending->size()));
            parted.emplace_back(*ending);
        }
    }
    return parted;
}

} // namespace

bool hintsAt(std::string_view word, Hint hint) {
    return isOneOf(word, hint.words);
}

bool hintsAt(std::string_view word, Owner owner) {
    return std::ranges::any_of(ownerKinds, [&](const OwnerKind& kind) {
        return kind.owner == owner && hintsAt(word, kind.hint);
    });
}

NameWords::NameWords(std::string_view name) {
    const auto isUpper = [](char letter) { return letter != lowerCase(letter); };
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    bool inWord = false;
    for (std::size_t index = 0; index < name.size(); ++index) {
        const char letter = name[index];
        if (!isUpper(letter) && !isLower(letter) && !isDigit(letter) &&
            static_cast<unsigned char>(letter) < 0x80) {
            inWord = false;
            continue;
        }
        const bool lowerFollows = index + 1 < name.size() && isLower(name[index + 1]);
        if (!inWord || isDigit(letter) != isDigit(name[index - 1]) ||
            (isUpper(letter) && (isLower(name[index - 1]) || lowerFollows))) {
            words_.emplace_back();
        }
        inWord = true;
        words_.back() += lowerCase(letter);
        joined_ += lowerCase(letter);
    }
    words_ = withOwnersApart(words_);
}

const OwnerKind* NameWords::owner(Hint more) const {
    const bool nothingElse = std::ranges::all_of(words_, [&](const std::string& word) {
        return isOwnerWord(word) || hintsAtAny(word, hint::ownerDetail, hint::ownerSide, more);
    });
    const OwnerKind* likeliest = nullptr;
    for (const OwnerKind& kind : ownerKinds) {
        if (nothingElse && has(kind.hint)) {
            likeliest = &kind;
        }
    }
    return likeliest;
}

} // namespace fraudlens
