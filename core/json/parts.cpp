#include "core/json/parts.h"

#include "core/present/data_words.h"

#include <cmath>

namespace fraudlens {
namespace {

Json intervalJson(const std::optional<Range>& interval) {
    return interval ? Json{interval->low, interval->high} : Json();
}

} // namespace

std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json countJson(double count) {
    return count == std::floor(count) && count < 0x1p53 ? Json(static_cast<std::int64_t>(count))
                                                        : Json(count);
}

Json countsJson(const Estimate& estimate, std::optional<double> savings) {
    const Confusion& counts = estimate.counts;
    return {{"tp", countJson(counts.tp)},
            {"fp", countJson(counts.fp)},
            {"fn", countJson(counts.fn)},
            {"tn", countJson(counts.tn)},
            {"precision", counts.precision()},
            {"recall", counts.recall()},
            {"f1", counts.f1()},
            {"fpr", counts.falseAlertRate()},
            {"reviews", countJson(counts.reviews())},
            {"blocks", countJson(counts.blocks())},
            {"blocked_tp", countJson(counts.blockedTp)},
            {"blocked_fp", countJson(counts.blockedFp)},
            {"savings", savings},
            {"precision_interval", intervalJson(estimate.precision)},
            {"recall_interval", intervalJson(estimate.recall)},
            {"range_days", estimate.rangeDays}};
}

Json amountJson(const Dataset& data) {
    return data.plan.amount.empty() ? Json() : Json(data.plan.amount);
}

Json findingsJson(std::span<const Finding> findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"kind", nameOf(finding.kind)},
                        {"column", finding.column.empty() ? Json() : Json(finding.column)},
                        {"message", finding.message}});
    }
    return list;
}

Json decisionsJson(const OpenData& open, const SplitRule& rule) {
    const Dataset& data = *open.data;
    const auto ifLabelled = [&](const std::string& text) {
        return data.hasLabel() ? Json(text) : nullptr;
    };
    return {{"label", ifLabelled(data.labelColumn)},
            {"positive", ifLabelled(data.positiveValue)},
            {"amount", amountJson(data)},
            {"label_guessed", isLabelGuessed(open)},
            {"findings", findingsJson(bearingFindings(open, rule))}};
}

} // namespace fraudlens
