#include "core/table/expression_syntax.h"

#include <cctype>

namespace fraudlens {

bool continuesName(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

std::size_t endOfQuote(std::string_view text, std::size_t at) {
    const char mark = text[at];
    // An apostrophe inside a word opens no quote.
    const bool opens =
        mark == '"' || mark == '`' ||
        (mark == '\'' &&
         (at == 0 || std::string_view(" =(<>,+-*/").find(text[at - 1]) != std::string_view::npos));
    if (!opens) {
        return at;
    }
    std::size_t end = text.find(mark, at + 1);
    while (end < text.size() - 1 && text[end + 1] == mark) {
        end = text.find(mark, end + 2);
    }
    return end == std::string_view::npos ? at : end;
}

std::string inQuotes(std::string_view text, char mark) {
    std::string quoted(1, mark);
    for (const char letter : text) {
        quoted.append(letter == mark ? 2 : 1, letter);
    }
    return quoted + mark;
}

std::string outOfQuotes(std::string_view quoted) {
    std::string text;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        text += quoted[at];
        if (quoted[at] == quoted.front() && quoted[at + 1] == quoted.front()) {
            ++at;
        }
    }
    return text;
}

std::string exactValue(std::string_view text) {
    return "exact(" + inQuotes(text, '"') + ")";
}

std::vector<bool> outerBytes(std::string_view text) {
    std::vector<bool> outer(text.size());
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); at = endOfQuote(text, at) + 1) {
        depth -= text[at] == ')' ? 1 : 0;
        outer[at] = depth == 0;
        depth += text[at] == '(' ? 1 : 0;
    }
    return outer;
}

bool isBracketed(std::string_view text) {
    if (!text.starts_with('(') || !text.ends_with(')')) {
        return false;
    }
    const std::vector<bool> outer = outerBytes(text);
    return outer.back() && std::count(outer.begin(), outer.end(), true) == 2;
}

bool isWordAt(std::string_view text, std::size_t at, std::string_view word) {
    const std::size_t after = at + word.size();
    return at > 0 && (text[at - 1] == ' ' || text[at - 1] == ')') && after <= text.size() &&
           (after == text.size() || text[after] == ' ' || text[after] == '(') &&
           CaselessEqual()(text.substr(at, word.size()), word);
}

std::vector<std::string_view> splitAtJoint(std::string_view text, std::string_view joint) {
    const std::vector<bool> outer = outerBytes(text);
    std::vector<std::string_view> parts;
    std::size_t begin = 0;
    bool hasSign = false;
    bool inRange = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!outer[at]) {
            continue;
        }
        hasSign = hasSign || text[at] == '<' || text[at] == '>' || text[at] == '=';
        inRange = inRange || (joint == "and" && isWordAt(text, at, "between"));
        // In `state = OR` it is a value.
        const bool isValue =
            at + joint.size() == text.size() && trimmed(text.substr(0, at)).ends_with('=');
        if (!isWordAt(text, at, joint) || isValue) {
            continue;
        }
        if (!inRange || hasSign) {
            parts.push_back(text.substr(begin, at - begin));
            begin = at + joint.size();
        }
        hasSign = false;
        inRange = false;
    }
    parts.push_back(text.substr(begin));
    return parts;
}

} // namespace fraudlens
