#pragma once

// How the types that both models and projects hold are stored.

#include "core/archive/json_fields.h"
#include "core/features/wording.h"
#include "core/metrics/confusion.h"

namespace fraudlens {

/// JSON has no infinity, so "no alerts" is stored as a word.
inline nlohmann::json storedThreshold(double threshold) {
    return threshold == noAlertsThreshold ? nlohmann::json("none") : nlohmann::json(threshold);
}

inline double readThreshold(const nlohmann::json& json) {
    return json == "none" ? noAlertsThreshold : json.get<double>();
}

template <>
struct StoredNames<ColumnKind> {
    static constexpr std::array names{"number", "category", "datetime", "text"};
};
template <>
struct StoredNames<DecimalMark> {
    static constexpr std::array names{"point", "comma"};
};
template <>
struct StoredNames<DateOrder> {
    static constexpr std::array names{"day-first", "month-first"};
};

template <>
struct StoredFields<Wording> {
    static void visit(auto& words, auto field) {
        field("positive", words.positive);
        field("positives", words.positives);
        field("negatives", words.negatives);
        field("groups", words.groups);
    }
};

} // namespace fraudlens
