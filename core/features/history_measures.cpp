#include "core/features/history_measures.h"

#include "core/base/format.h"
#include "core/features/sql_window.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace fraudlens {
namespace measures {
namespace {

using OwnWords = std::optional<std::string>;

/// A count grows until its window is full. A mean, or the time since something, settles sooner.
constexpr double whenFull = std::numeric_limits<double>::infinity();
constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

std::vector<double> everyWindow(std::span<const double> hours) {
    return {hours.begin(), hours.end()};
}

std::vector<double> windowsOverADay(std::span<const double> hours) {
    std::vector<double> kept = everyWindow(hours);
    std::erase_if(kept, [&](double length) { return length <= 24 && length != hours.back(); });
    return kept;
}

std::vector<double> longestWindow(std::span<const double> hours) {
    return {hours.back()};
}

std::vector<double> secondLongestWindow(std::span<const double> hours) {
    return {hours[hours.size() > 1 ? hours.size() - 2 : 0]};
}

double zero(WindowReach /*reach*/) {
    return 0;
}

double unknown(WindowReach /*reach*/) {
    return noValue;
}

/// `ValueOf` gives one window's number, or an optional one.
template <class Contents, class ValueOf>
constexpr Computation<Contents> forEachWindow(ValueOf /*valueOf*/) {
    return [](std::span<const Contents> windows, const Row* places, double* out) {
        for (std::size_t index = 0; index < windows.size(); ++index) {
            if (const std::optional<double> value = ValueOf()(windows[index])) {
                out[places[index]] = *value;
            }
        }
    };
}

double ratioOf(double amount, double usual) {
    return usual > 0 ? amount / usual : noValue;
}

std::string sqlRatio(const std::string& amount, const std::string& usual) {
    return fmt::format("CASE WHEN {0} > 0 THEN {1} / {0} END", usual, amount);
}

std::string sqlLabelled(SqlWindow& window) {
    return window.labelledRows();
}

std::string sqlRunLength(SqlWindow& window) {
    return window.let(
        fmt::format("LEAST({}, {})", window.sizeOf(window.positiveRun()), longestRun));
}

/// Equal in their first six digits.
bool readsAs(double value, double other) {
    return fmt::format("{:.6g}", value) == fmt::format("{:.6g}", other);
}

std::string minutesText(double hours) {
    return formatCount(std::ceil(60 * hours - 1e-6), "minute", "minutes");
}

std::string riskPhrase(const MeasureTerms& terms, const std::string& number) {
    return fmt::format("a known {} rate of {} for this {} over {}", terms.positive, number,
                       terms.one, terms.window());
}

constexpr auto all = std::to_array<HistoryMeasure>({
    {.storedName = "count",
     .columnWord = "count",
     .windows = everyWindow,
     .daysToSettle = whenFull,
     .otherwise = zero,
     .compute = forEachWindow<EarlierRows>([](const auto& window) { return window.count; }),
     .sql = [](SqlWindow& window) { return window.over("COUNT(*)"); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: rows in {}", terms.one, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} earlier rows for this {} in {}", number, terms.one,
                                terms.window());
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 1) {
             return fmt::format("1 earlier row for this {} in {}", terms.one, terms.window());
         }
         return std::nullopt;
     }},

    {.storedName = "mean",
     .columnWord = "mean",
     .windows = everyWindow,
     .daysToSettle = 7,
     .otherwise = unknown,
     .compute = forEachWindow<EarlierAmounts>([](const auto& window) { return window.mean; }),
     .sql = [](SqlWindow& window) { return window.meanAmount(1); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: mean amount, {}", terms.one, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("a mean amount of {} for this {} over {}", number, terms.one,
                                terms.window());
         }},

    {.storedName = "ratio",
     .columnWord = "ratio",
     .windows = windowsOverADay,
     .daysToSettle = 7,
     .otherwise = unknown,
     .compute = forEachWindow<EarlierAmounts>(
         [](const auto& window) { return ratioOf(window.own, window.mean); }),
     .sql = [](SqlWindow& window) { return sqlRatio(window.amount(), window.meanAmount(1)); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: amount ÷ usual, {}", terms.one, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} times this {}'s usual amount ({})", number, terms.one,
                                terms.window());
         }},

    {.storedName = "known",
     .columnWord = "known",
     .windows = everyWindow,
     .daysToSettle = whenFull,
     .otherwise = zero,
     .compute = forEachWindow<KnownLabels>([](const auto& window) { return window.labelled; }),
     .sql = [](SqlWindow& window) { return sqlLabelled(window); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: labelled rows, {}", terms.one, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} labelled rows for this {} in {}", number, terms.one,
                                terms.window());
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 1) {
             return fmt::format("1 labelled row for this {} in {}", terms.one, terms.window());
         }
         return std::nullopt;
     }},

    {.storedName = "risk",
     .columnWord = "risk",
     .windows = everyWindow,
     .daysToSettle = whenFull,
     .otherwise = zero,
     .compute = forEachWindow<KnownLabels>([](const auto& window) {
         return window.positives == 0 ? 0 : static_cast<double>(window.positives) / window.labelled;
     }),
     .sql =
         [](SqlWindow& window) {
             const std::string labelled = sqlLabelled(window);
             return fmt::format("{} / NULLIF({}, 0)",
                                window.asDouble(window.sizeOf(window.knownPositives())), labelled);
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: {} rate, {}", terms.one, terms.positive, terms.window());
         },
     .phrase = riskPhrase,
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         return riskPhrase(terms, formatPercent(value));
     }},

    {.storedName = "peak-ratio",
     .columnWord = "peak_ratio",
     .windows = longestWindow,
     .daysToSettle = 14,
     .otherwise = unknown,
     .compute = forEachWindow<AmountShape>(
         [](const auto& window) { return ratioOf(window.own, window.largest); }),
     .sql =
         [](SqlWindow& window) {
             const std::string amount = window.amount();
             return sqlRatio(amount, window.let(window.over(fmt::format("MAX({})", amount))));
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: amount ÷ largest, {}", terms.one, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} times this {}'s largest amount ({})", number, terms.one,
                                terms.window());
         }},

    {.storedName = "trend",
     .columnWord = "trend",
     .windows = longestWindow,
     .daysToSettle = 14,
     .otherwise = unknown,
     .compute = forEachWindow<AmountShape>(
         [](const auto& window) { return ratioOf(window.meanOfLastQuarter, window.mean); }),
     .sql =
         [](SqlWindow& window) {
             const std::string usual = window.meanAmount(1);
             return sqlRatio(window.meanAmount(4), usual);
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: recent ÷ usual amount", terms.one);
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("recent amounts at {}× this {}'s usual", number, terms.one);
         }},

    {.storedName = "since-last",
     .columnWord = "hours_since_last",
     .windows = longestWindow,
     .daysToSettle = 7,
     .otherwise = [](WindowReach reach) { return reach.hours; },
     .compute =
         forEachWindow<EarlierRows>([](const auto& window) { return window.hoursSinceLast; }),
     .sql =
         [](SqlWindow& window) {
             return window.hoursSince(window.over(fmt::format("MAX({})", window.time())));
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: hours since last row", terms.one);
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} hours since this {}'s previous row", number, terms.one);
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (readsAs(value, terms.reach.hours)) {
             return fmt::format("no earlier row for this {} in {}", terms.one, terms.window());
         }
         if (value < 1) {
             return fmt::format("{} since this {}'s previous row", minutesText(value), terms.one);
         }
         return std::nullopt;
     }},

    {.storedName = "since-positive",
     .columnWord = "days_since_positive",
     .windows = longestWindow,
     .daysToSettle = 7,
     .otherwise = [](WindowReach reach) { return reach.days; },
     .compute = forEachWindow<KnownLabels>([](const auto& window) {
         return window.positives > 0 ? std::optional(window.daysSincePositive) : std::nullopt;
     }),
     .sql =
         [](SqlWindow& window) {
             return window.daysSince(window.elementOf(window.knownPositives(), "1"));
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: days since {}", terms.one, terms.positive);
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} days since this {}'s last known {}", number, terms.one,
                                terms.positive);
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (readsAs(value, terms.reach.days)) {
             return fmt::format("no recent known {} on this {}", terms.positive, terms.one);
         }
         return std::nullopt;
     }},

    {.storedName = "reported",
     .columnWord = "reported",
     .windows = windowsOverADay,
     .daysToSettle = whenFull,
     .otherwise = zero,
     .compute = forEachWindow<ReportedPositives>([](const auto& window) { return window.count; }),
     .sql = [](SqlWindow& window) { return window.sizeOf(window.reportedPositives()); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: reported {}, {}", terms.one, terms.positives, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} reported {} on this {} in {}", number,
                                number == "1" ? terms.positive : terms.positives, terms.one,
                                terms.window());
         }},

    {.storedName = "since-reported",
     .columnWord = "days_since_reported",
     .windows = longestWindow,
     .daysToSettle = 14,
     .otherwise = [](WindowReach reach) { return reach.days; },
     .compute = forEachWindow<ReportedPositives>([](const auto& window) {
         return window.count > 0 ? std::optional(window.daysSinceNewest) : std::nullopt;
     }),
     .sql =
         [](SqlWindow& window) {
             return window.daysSince(window.elementOf(window.reportedPositives(), "1"));
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: days since reported {}", terms.one, terms.positive);
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} days since this {}'s last reported {}", number, terms.one,
                                terms.positive);
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (readsAs(value, terms.reach.days)) {
             return fmt::format("no recent reported {} on this {}", terms.positive, terms.one);
         }
         return std::nullopt;
     }},

    {.storedName = "run",

     .columnWord = "run",
     .windows = longestWindow,
     .daysToSettle = 7,
     .otherwise = zero,
     .compute = forEachWindow<PositiveRun>([](const auto& window) { return window.length; }),
     .sql = [](SqlWindow& window) { return sqlRunLength(window); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: {} in a row", terms.one, terms.positives);
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} known {} in a row on this {}", number, terms.positives,
                                terms.one);
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 0) {
             return fmt::format("no run of {} on this {}", terms.positives, terms.one);
         }
         if (value == 1) {
             return fmt::format("a known {} as this {}'s newest label", terms.positive, terms.one);
         }
         return std::nullopt;
     }},

    {.storedName = "run-age",
     .columnWord = "run_days",
     .windows = longestWindow,
     .daysToSettle = 7,
     .otherwise = zero,
     .compute =
         forEachWindow<PositiveRun>([](const auto& window) { return window.daysSinceStart; }),
     .sql =
         [](SqlWindow& window) {
             const std::string oldest = fmt::format("GREATEST(1, {})", sqlRunLength(window));
             return window.daysSince(window.elementOf(window.positiveRun(), oldest));
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: days of {} run", terms.one, terms.positive);
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} days into a run of {} on this {}", number, terms.positives,
                                terms.one);
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 0) {
             return fmt::format("no lasting run of {} on this {}", terms.positives, terms.one);
         }
         return std::nullopt;
     }},

    {.storedName = "pair-count",
     .columnWord = "count",
     .windows = secondLongestWindow,
     .daysToSettle = whenFull,
     .otherwise = zero,
     .compute = forEachWindow<PairRows>([](const auto& window) { return window.count; }),
     .sql = [](SqlWindow& window) { return window.over("COUNT(*)"); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{} with {}: rows in {}", terms.one, terms.other, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} earlier rows for this {} with this {} in {}", number, terms.one,
                                terms.other, terms.window());
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 1) {
             return fmt::format("1 earlier row for this {} with this {} in {}", terms.one,
                                terms.other, terms.window());
         }
         return std::nullopt;
     }},

    {.storedName = "first-use",
     .columnWord = "first",
     .windows = longestWindow,
     .daysToSettle = 14,
     .otherwise = zero,
     .compute =
         forEachWindow<PairRows>([](const auto& window) { return window.count == 0 ? 1 : 0; }),
     .sql =
         [](SqlWindow& window) {
             return fmt::format("CASE WHEN {} = 0 THEN 1 END", window.over("COUNT(*)"));
         },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: first use of {}", terms.one, terms.other);
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 0) {
             return fmt::format("this {}'s repeat use of this {}", terms.one, terms.other);
         }
         return fmt::format("this {}'s first use of this {} in {}", terms.one, terms.other,
                            terms.window());
     }},

    {.storedName = "served",
     .columnWord = "served",
     .windows = longestWindow,
     .daysToSettle = whenFull,
     .otherwise = zero,
     .compute =
         forEachWindow<OtherEntityRows>([](const auto& window) { return window.distinctEntities; }),
     .sql = [](SqlWindow& window) { return window.distinctEntities(); },
     .title =
         [](const MeasureTerms& terms) {
             return fmt::format("{}: {}s in {}", terms.other, terms.one, terms.window());
         },
     .phrase =
         [](const MeasureTerms& terms, const std::string& number) {
             return fmt::format("{} {}s on this {} in {}", number, terms.one, terms.other,
                                terms.window());
         },
     .ownWords = [](const MeasureTerms& terms, double value) -> OwnWords {
         if (value == 1) {
             return fmt::format("1 {} on this {} in {}", terms.one, terms.other, terms.window());
         }
         return std::nullopt;
     }},
});

} // namespace
} // namespace measures

std::string MeasureTerms::window() const {
    if (std::fmod(reach.hours, 24) == 0) {
        return formatCount(reach.hours / 24, "day", "days");
    }
    return formatNumber(reach.hours) + (reach.hours == 1 ? " hour" : " hours");
}

WindowKind HistoryMeasure::kind() const {
    return std::visit([]<class Contents>(Computation<Contents>) { return Contents::kind; },
                      compute);
}

std::span<const HistoryMeasure> historyMeasures() {
    return measures::all;
}

const HistoryMeasure* findHistoryMeasure(std::string_view storedName) {
    const auto* found = std::ranges::find(measures::all, storedName, &HistoryMeasure::storedName);
    return found == measures::all.end() ? nullptr : found;
}

} // namespace fraudlens
