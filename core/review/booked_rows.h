#pragma once
// Payments as a case book keeps them: a day at a time, each with its own cells.

#include "core/ledger/label.h"

#include <unordered_map>

namespace fraudlens::review {

/// Counted from 1970, or from the day 0 of a numeric time.
using Day = std::int64_t;
inline constexpr Day undated = -(Day{1} << 40U); ///< Where the payments without a time are kept.
inline constexpr Day always = undated + 1;       ///< Before any real day.

struct Calendar {
    double dayLength = secondsPerDay;
    bool dates = true;

    [[nodiscard]] Day dayOf(double time) const;
    [[nodiscard]] double startOf(Day day) const { return static_cast<double>(day) * dayLength; }
    /// The names of days sort as the days do.
    [[nodiscard]] std::string nameOf(Day day) const;
};

/// A grid of texts.
struct Cells {
    std::vector<std::string> names;
    std::string text;
    std::vector<std::uint32_t> ends; ///< Of each cell in `text`, row after row.

    [[nodiscard]] std::size_t rowCount() const { return ends.size() / names.size(); }
    [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const;
    void add(std::string_view cell);
};

/// Two payments are the same if their keys are or, where one has none, their likenesses.
struct PaymentId {
    std::uint64_t key = 0;
    std::uint64_t likeness = 0;
};

template <class Value>
class PaymentMap {
public:
    void add(const PaymentId& id, const Value& value) {
        (id.key != 0 ? byKey_ : keyless_).emplace(id.key != 0 ? id.key : id.likeness, value);
        byLikeness_.emplace(id.likeness, value);
    }

    /// Null if it is absent.
    [[nodiscard]] const Value* find(const PaymentId& id) const {
        if (const auto found = byKey_.find(id.key); found != byKey_.end()) {
            return &found->second;
        }
        const auto& alike = id.key != 0 ? keyless_ : byLikeness_;
        const auto found = alike.find(id.likeness);
        return found == alike.end() ? nullptr : &found->second;
    }

private:
    std::unordered_map<std::uint64_t, Value> byKey_;
    std::unordered_map<std::uint64_t, Value> keyless_;
    std::unordered_map<std::uint64_t, Value> byLikeness_;
};

/// It is stored as it lies in memory.
struct BookedPayment {
    double time = 0; ///< 0 where it has none.
    double amount = 0;
    double knownAt = 0;
    std::uint64_t key = 0;         ///< A hash; 0 where it has none.
    std::uint64_t likeness = 0;    ///< What tells it from others of its time, if it has no key.
    std::uint64_t content = 0;     ///< A hash of its cells.
    std::uint32_t part = 0;        ///< Whose cells it has,
    std::uint32_t line = 0;        ///< and on which line.
    std::uint32_t copy = 0;        ///< How many of its time and likeness come before it.
    std::uint32_t label = noLabel; ///< As its files gave it.

    [[nodiscard]] PaymentId id() const;
};

using Payments = std::vector<BookedPayment>;

/// What one file holds of one day.
struct Part {
    Cells cells;
    Payments payments;

    /// `card` is empty unless it and the time of day tell payments apart, so that other columns may
    /// come and go. Without it all cells do, but for the `labels`, which may come later.
    void add(BookedPayment payment, std::span<const std::string> row, std::string_view card,
             std::span<const std::size_t> labels);
};

/// Each payment once, in an order that depends on the payments alone. A later part corrects an
/// earlier one.
[[nodiscard]] Payments mergeParts(std::span<const Payments> parts);

} // namespace fraudlens::review
