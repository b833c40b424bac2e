#pragma once

// The parts of a score's formula that every SQL engine spells alike.

#include <fmt/format.h>

#include <span>
#include <string>

namespace fraudlens::sql {

/// With an exponent, so that no engine takes it for a decimal of few digits.
[[nodiscard]] inline std::string number(double value) {
    const std::string text = fmt::format("{}", value);
    const std::string exact = text.find('e') == std::string::npos ? text + "e0" : text;
    return value < 0 ? "(" + exact + ")" : exact;
}

/// In pairs, as engines limit how deeply an expression nests.
[[nodiscard]] inline std::string sum(std::span<const std::string> terms) {
    if (terms.size() < 2) {
        return terms.empty() ? number(0) : terms.front();
    }
    return "(" + sum(terms.first(terms.size() / 2)) + "\n + " +
           sum(terms.subspan(terms.size() / 2)) + ")";
}

[[nodiscard]] inline std::string sigmoid(const std::string& logOdds) {
    return "(1e0 / (1e0 + EXP(-GREATEST(-700e0, LEAST(700e0, " + logOdds + ")))))";
}

} // namespace fraudlens::sql
