#pragma once

// The table of history measures: aggregates over a rolling window of an entity's earlier rows,
// which fraud analysts call velocity features.

#include "core/base/row.h"
#include "core/features/window_contents.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fraudlens {

class SqlWindow;

/// How far a window reaches: its own length, and the days back to its start.
struct WindowReach {
    double hours = 0;
    double days = 0;

    bool operator==(const WindowReach&) const = default;
};

/// The values that a measure's words are made of.
struct MeasureTerms {
    std::string one;      ///< "card".
    std::string other;    ///< "terminal", for a measure of two keys.
    std::string positive; ///< "fraud".
    std::string positives;
    WindowReach reach;

    /// "7 days".
    [[nodiscard]] std::string window() const;
    bool operator==(const MeasureTerms&) const = default;
};

/// Writes a measure of each of some windows to `out[places[i]]`. It takes many at a time, so that
/// the measure is inlined in the loop.
template <class Contents>
using Computation = void (*)(std::span<const Contents> windows, const Row* places, double* out);

struct HistoryMeasure {
    std::string_view storedName; ///< In saved models.
    std::string_view columnWord; ///< The "count" of `card_count_7d`.
    /// Those of the user's windows, in hours and ascending, that it is made for.
    std::vector<double> (*windows)(std::span<const double> hours);
    /// The days of rows after which its values are as they will be in use, if that is before its
    /// window is full.
    double daysToSettle;

    /// Its value for a row that has no window, or for which `compute` gives none.
    double (*otherwise)(WindowReach reach);
    std::variant<Computation<EarlierRows>, Computation<EarlierAmounts>, Computation<AmountShape>,
                 Computation<KnownLabels>, Computation<PositiveRun>, Computation<ReportedPositives>,
                 Computation<PairRows>, Computation<OtherEntityRows>>
        compute;
    /// NULL stands for `otherwise`.
    std::string (*sql)(SqlWindow& window);

    /// "card: rows in 7 days".
    std::string (*title)(const MeasureTerms& terms);
    /// "6 times this card's usual amount", where `number` may also be "at least 6". A flag has
    /// none.
    std::string (*phrase)(const MeasureTerms& terms, const std::string& number) = nullptr;
    /// For values that the phrase would not say well, and for both values of a flag.
    std::optional<std::string> (*ownWords)(const MeasureTerms& terms, double value) = nullptr;

    [[nodiscard]] WindowKind kind() const;
    [[nodiscard]] bool isFlag() const { return phrase == nullptr; }
};

/// In the order of the features that they give.
[[nodiscard]] std::span<const HistoryMeasure> historyMeasures();
/// Null if there is none of this stored name.
[[nodiscard]] const HistoryMeasure* findHistoryMeasure(std::string_view storedName);

} // namespace fraudlens
