#pragma once
// A case book's cases, and the order in which a reviewer sees them.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fraudlens {

enum class CaseVerdict { Open, Fraud, Legitimate, Unsure };

/// "", "fraud", "legitimate", "unsure".
[[nodiscard]] std::string_view nameOf(CaseVerdict verdict);

/// From its stored number.
[[nodiscard]] CaseVerdict verdictOf(std::int64_t number);

enum class CaseState { Open, Unsure, ChargedBack, Fraud, Legitimate };

/// "open", "charged back"…
[[nodiscard]] std::string_view nameOf(CaseState state);

/// One card's alerts of one day.
struct Case {
    std::int64_t id = 0;
    std::string day;
    std::string card; ///< Empty where the rows name none.
    double score = 0; ///< Of its highest alert, as are the reasons and the entity.
    std::string reasons;
    std::string entity; ///< The column whose history raised it, if any did.
    double amount = 0;  ///< Of all its alerts; NaN where they have none.
    bool chargedBack = false;
    CaseVerdict verdict = CaseVerdict::Open;
    std::string note;
    double judgedAt = 0; ///< Seconds since 1970; NaN without a verdict, or for one of version 1.
    std::string judgedBy;

    /// A chargeback closes an open case, and overrules any verdict but fraud.
    [[nodiscard]] CaseState state() const;
};

struct QueueView {
    enum class Order { Day, Card, Amount, Score, State, Reasons };

    std::string fromDay; ///< Empty for all.
    std::optional<CaseState> state;
    std::string search; ///< Words that all stand in its day, card, amount, reasons or note.
    Order order = Order::Day;
    bool descending = true;
};

/// The places of the cases that are in view, in their order; of equals, the highest score first.
[[nodiscard]] std::vector<std::size_t> queueOf(std::span<const Case> cases, const QueueView& view);

} // namespace fraudlens
