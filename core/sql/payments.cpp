#include "core/sql/payments.h"

#include <fmt/format.h>

namespace fraudlens::sql {
namespace {

constexpr int orderDigits = 20;

} // namespace

Payments::Payments(const TrainedModel& model, Layers& layers) : lines_(model, layers) {
    const PaymentRule& rule = model.payments;
    const Dialect& dialect = layers.dialect;
    const std::string line = layers.lineNumber();
    const std::string key = layers.let(
        fmt::format("COALESCE('key ' || {}, {})", lines_.key(rule.key), dialect.asText(line)));
    const auto overKey = [&](const std::string& aggregate) {
        return layers.let(fmt::format("{} OVER (PARTITION BY {})", aggregate, key));
    };
    const std::string own =
        model.plan.time.date.empty() ? layers.let("0e0") : lines_.eventTime().time;
    const std::string first = overKey("MIN(" + own + ")");
    // An item's line may leave the order's time blank.
    time_ = layers.let(fmt::format("COALESCE({}, {}, 0e0)", own, first));
    std::string paidAt = rule.stated ? layers.let(fmt::format("COALESCE({}, 0e0)", first)) : time_;
    if (!rule.stated && !rule.status.empty() && !rule.owner.empty()) {
        const std::string owner = lines_.key(rule.owner);
        const std::string firstOwner =
            overKey(fmt::format("MIN(CASE WHEN {} = {} THEN {} END)", own, first, owner));
        paidAt = layers.let(
            fmt::format("CASE WHEN COALESCE({} = {}, TRUE) THEN COALESCE({}, 0e0) ELSE {} END",
                        owner, firstOwner, first, time_));
    }
    payment_ = key + ", " + paidAt;
    order_ = layers.let(fmt::format("CASE WHEN {} = {} THEN CASE WHEN {} IS NULL THEN '1' ELSE '0' "
                                    "END || LPAD({}, {}, '0') END",
                                    time_, paidAt, own, dialect.asText(line), orderDigits - 1));
    apart_ = layers.let(fmt::format("CASE WHEN {} = {} THEN 0 ELSE {} + 1 END", order_,
                                    layers.let(overPayment("MIN(" + order_ + ")")), line));
}

std::string Payments::overPayment(const std::string& aggregate) const {
    return fmt::format("{} OVER (PARTITION BY {})", aggregate, payment_);
}

std::string Payments::cellOfPayment(const std::string& text) {
    // With its line's order in front, the least text is the first.
    const std::string ordered =
        fmt::format("MIN({} || {})", order_, ifFilled(lines_.dialect, text));
    return lines_.layers.let(
        fmt::format("SUBSTRING({}, {})", overPayment(ordered), orderDigits + 1));
}

std::string Payments::label() {
    return lines_.layers.let(overPayment("MAX(" + lines_.label() + ")"));
}

std::string Payments::positiveSince() {
    return lines_.layers.let(
        overPayment(fmt::format("MIN(CASE WHEN {} = 1 THEN {} END)", lines_.label(), time_)));
}

std::string Payments::ofStandingLine(const std::string& value, const std::string& side) {
    return lines_.layers.let(
        overPayment(fmt::format("MAX(CASE WHEN {} = 0{} THEN {} END)", apart_,
                                side.empty() ? "" : " AND " + side + " = 0", value)));
}

std::string timeOfLoneLine(Cells& cells, const std::string& key) {
    Layers& layers = cells.layers;
    const std::string time = cells.eventTime().time;
    const std::string id = cells.key(key);
    const std::string line = layers.lineNumber();
    const std::string first =
        layers.let(fmt::format("MIN({}) OVER (PARTITION BY {}, {})", line, id, time));
    return layers.let(fmt::format(
        "CASE WHEN {} <> {} AND {} IS NOT NULL AND {} IS NOT NULL THEN {} ELSE {} END", line, first,
        id, time,
        cells.dialect.failure("The table must hold each payment once, and repeats this " + key, id),
        time));
}

} // namespace fraudlens::sql
