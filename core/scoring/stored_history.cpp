#include "core/scoring/stored_history.h"

#include "core/archive/arrays.h"
#include "core/scoring/stored_fields.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace fraudlens {

template <>
struct StoredFields<HistoryKey> {
    static void visit(auto& key, auto field) {
        field("column", key.column);
        field("noun", key.noun);
        field("stand_ins", key.standIns);
    }
};

template <>
struct StoredFields<HistoryFeature> {
    static void visit(auto& feature, auto field) {
        field("name", feature.name);
        // One list serves both writing and reading, and the measure is stored by its name.
        std::string measure(feature.measure != nullptr ? feature.measure->storedName : "");
        field("measure", measure);
        if constexpr (!std::is_const_v<std::remove_reference_t<decltype(feature)>>) {
            feature.measure = findHistoryMeasure(measure);
            requireSound(feature.measure != nullptr, "a history measure is unknown");
        }
        field("key", feature.key);
        field("other_key", feature.otherKey);
        field("hours", feature.hours);
        field("either_side", feature.eitherSide);
    }
};

template <>
struct StoredFields<HistoryPlan> {
    static void visit(auto& plan, auto field) {
        field("keys", plan.keys);
        field("amount", plan.amount);
        field("amount_rule", plan.amountRule);
        field("currency", plan.currency);
        field("day", plan.day);
        field("label_delay", plan.labelDelay);
        field("unreported", plan.unreported);
        field("features", plan.features);
    }
};

template <>
struct StoredFields<KeptHistory> {
    static void visit(auto& kept, auto field) {
        field("log_start", kept.logStart);
        field("idle_days", kept.idleDays);
        field("longest_pause", kept.longestPause);
        field("labels_end", kept.labelsEnd);
        field("labelled_share", kept.labelledShare);
        field("times_are_dates", kept.timesAreDates);
    }
};

namespace {

void checkHistory(const HistoryPlan& plan, const LedgerRows& rows) {
    requireSound(plan.day > 0 && plan.labelDelay >= 0 && !(plan.currency && plan.amount.empty()),
                 "its history is impossible");
    for (const HistoryFeature& feature : plan.features) {
        requireSound(feature.hours > 0 &&
                         std::max(feature.key, feature.otherKey) < plan.keys.size() &&
                         (!feature.hasOtherKey() || feature.key != feature.otherKey) &&
                         !(feature.isOfPair() && feature.eitherSide),
                     "a history feature is impossible");
    }
    const auto isWhole = [&](const auto& values) { return values.size() == rows.size(); };
    requireSound(rows.size() > 0 &&
                     rows.keys.size() == plan.keys.size() + (plan.currency ? 1 : 0) &&
                     isWhole(rows.amounts) && isWhole(rows.labels) && isWhole(rows.knownAt) &&
                     std::ranges::all_of(rows.keys, isWhole),
                 "its history is incomplete");
    requireSound(std::ranges::all_of(rows.times, [](double time) { return std::isfinite(time); }) &&
                     std::ranges::is_sorted(rows.times) && std::ranges::max(rows.labels) <= noLabel,
                 "its history is out of order");
}

} // namespace

nlohmann::json storeHistory(const HistoryPlan& plan, const KeptHistory& kept, std::string& arrays) {
    const LedgerRows& rows = kept.rows;
    nlohmann::json stored = kept;
    stored["plan"] = plan;
    stored["times"] = storeArray(rows.times, arrays);
    stored["ids"] = storeArray(rows.ids, arrays);
    stored["amounts"] = storeArray(rows.amounts, arrays);
    stored["list_keys"] = storeArray(kept.listKeys, arrays);
    stored["labels"] = storeArray(rows.labels, arrays);
    stored["known_at"] =
        rows.knownAt == rows.times ? nlohmann::json() : storeArray(rows.knownAt, arrays);
    for (const std::vector<std::uint64_t>& keys : rows.keys) {
        stored["keys"].push_back(storeArray(keys, arrays));
    }
    return stored;
}

KeptHistory readHistory(const nlohmann::json& stored, std::string_view arrays, HistoryPlan& plan) {
    ArrayReader reader(arrays);
    auto kept = stored.get<KeptHistory>();
    LedgerRows& rows = kept.rows;
    stored.at("plan").get_to(plan);
    rows.times = reader.read<double>(stored.at("times"));
    rows.ids = reader.read<std::uint64_t>(stored.at("ids"));
    rows.ids.resize(rows.times.size());
    rows.amounts = reader.read<double>(stored.at("amounts"));
    rows.labels = reader.read<std::uint8_t>(stored.at("labels"));
    rows.knownAt =
        stored.at("known_at").is_null() ? rows.times : reader.read<double>(stored.at("known_at"));
    for (const nlohmann::json& keys : stored.at("keys")) {
        rows.keys.push_back(reader.read<std::uint64_t>(keys));
    }
    kept.listKeys = reader.read<std::uint64_t>(stored.at("list_keys"));
    requireSound(kept.listKeys.empty() || kept.listKeys.size() == rows.size(),
                 "its history is incomplete");
    checkHistory(plan, rows);
    return kept;
}

} // namespace fraudlens
