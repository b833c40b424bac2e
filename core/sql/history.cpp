#include "core/sql/history.h"

#include "core/learn/contract/sql_terms.h"
#include "core/table/words.h"

#include <cmath>
#include <fmt/format.h>

namespace fraudlens::sql {
namespace {

/// Times are whole microseconds, so that a frame can leave out the row's own instant.
constexpr double ticksInDay = 864e8;

class Window {
public:
    Window(Cells& cells, const HistoryPlan& plan, const HistoryFeature& feature)
        : cells_(cells), plan_(plan), feature_(feature),
          time_(let(fmt::format("CAST(ROUND({} * {}) AS BIGINT)", cells.eventTime().time,
                                number(ticksInDay / plan.day)))),
          key_(keyOf(feature.measure == Measure::Served ? feature.otherKey : feature.key)),
          partition_(key_),
          lag_(std::llround(feature.usesLabels() ? plan.labelDelay * ticksInDay : 0)),
          length_(std::llround(feature.hours * ticksInDay / 24)) {}

    std::string term() {
        return feature_.isOfPair()      ? ofPairs()
               : feature_.usesLabels()  ? ofLabels()
               : feature_.usesAmounts() ? ofAmounts()
                                        : ofRows();
    }

private:
    std::string let(const std::string& expression) { return cells_.layers.let(expression); }

    std::string keyOf(std::uint32_t place) {
        const HistoryKey& key = plan_.keys[place];
        std::string value = cells_.key(key.column);
        for (const std::string& standIn : key.standIns) {
            value = fmt::format("NULLIF({}, {})", value,
                                cells_.dialect.text(categoryKey(wholeNumberText(standIn))));
        }
        return let(fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", time_, value));
    }

    /// Over the window, or its last part; NULL for a row that has no key.
    std::string over(const std::string& aggregate, long long part = 1) {
        const std::string all = let(fmt::format(
            "{} OVER (PARTITION BY {} ORDER BY {} RANGE BETWEEN {} PRECEDING AND {} PRECEDING)",
            aggregate, partition_, time_, lag_ + length_ / part - 1, std::max(lag_, 1LL)));
        return fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", key_, all);
    }

    std::string orElse(const std::string& value, double none) {
        return let(fmt::format("COALESCE({}, {})", cells_.dialect.asDouble(value), number(none)));
    }

    std::string daysSince(const std::string& moment, double unitsInDay = 1) {
        return fmt::format("{} * {} / {}", cells_.dialect.asDouble(time_ + " - " + moment),
                           number(unitsInDay), number(ticksInDay));
    }

    std::string ofRows() {
        return feature_.measure == Measure::Count
                   ? orElse(over("COUNT(*)"), 0)
                   : orElse(daysSince(over("MAX(" + time_ + ")"), 24), feature_.hours);
    }

    std::string ofAmounts() {
        const std::string amount = cells_.number(plan_.amount);
        if (plan_.currency) {
            partition_ += ", " + cells_.key(*plan_.currency);
        }
        const std::string mean = "AVG(" + amount + ")";
        const std::string usual =
            let(over(feature_.measure == Measure::PeakRatio ? "MAX(" + amount + ")" : mean));
        return feature_.measure == Measure::Mean
                   ? usual
                   : let(fmt::format("CASE WHEN {0} > 0 THEN {1} / {0} END", usual,
                                     feature_.measure == Measure::Trend ? over(mean, 4) : amount));
    }

    std::string ofLabels() {
        const std::string label = cells_.label();
        const auto where = [&](int side, const std::string& value) {
            return fmt::format("(CASE WHEN {} = {} THEN {} END)", label, side, value);
        };
        if (feature_.measure == Measure::Known) {
            return orElse(over("COUNT(" + label + ")"), 0);
        }
        if (feature_.measure == Measure::Risk) {
            return orElse(cells_.dialect.asDouble(over("SUM(" + label + ")")) + " / NULLIF(" +
                              over("COUNT(" + label + ")") + ", 0)",
                          0);
        }
        if (feature_.measure == Measure::SincePositive) {
            return orElse(daysSince(over("MAX" + where(1, time_))), plan_.reachOf(feature_));
        }
        // The run is the positives so far, less those up to the window's last negative.
        const std::string order = fmt::format("OVER (PARTITION BY {} ORDER BY {}", key_, time_);
        const std::string soFar = let(fmt::format(
            "SUM({}) {} RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)", label, order));
        const std::string run =
            orElse(fmt::format("COALESCE({} - {}, {})", over("MAX(" + soFar + ")"),
                               over("MAX" + where(0, soFar)), over("SUM(" + label + ")")),
                   0);
        if (feature_.measure == Measure::Run) {
            return let(fmt::format("LEAST({}, 100e0)", run));
        }
        const std::string next =
            let(fmt::format("MIN{} {} DESC RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)",
                            where(1, time_), order));
        const std::string start = fmt::format("COALESCE({}, {})", over("MAX" + where(0, next)),
                                              over("MIN" + where(1, time_)));
        return orElse(fmt::format("CASE WHEN {} > 0 THEN {} END", run, daysSince(start)), 0);
    }

    std::string ofPairs() {
        const SqlEngine engine = cells_.dialect.engine;
        if (feature_.measure == Measure::Served) {
            const std::string owner = keyOf(feature_.key);
            return orElse(engine == SqlEngine::DuckDb ? over("COUNT(DISTINCT " + owner + ")")
                          : engine == SqlEngine::Spark
                              ? "GREATEST(0, SIZE(" + over("COLLECT_SET(" + owner + ")") + "))"
                              : "(SELECT COUNT(DISTINCT one) FROM UNNEST(" +
                                    over("ARRAY_AGG(" + owner + ")") + ") AS one)",
                          0);
        }
        const std::string other = keyOf(feature_.otherKey);
        partition_ += ", " + other;
        const std::string count =
            let(fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", other, over("COUNT(*)")));
        return orElse(feature_.measure == Measure::PairCount
                          ? count
                          : "CASE WHEN " + count + " = 0 THEN 1 END",
                      0);
    }

    Cells& cells_;
    const HistoryPlan& plan_;
    const HistoryFeature& feature_;
    std::string time_;
    std::string key_;
    std::string partition_;
    long long lag_;
    long long length_;
};

} // namespace

std::string historyTerm(Cells& cells, const HistoryPlan& plan, const HistoryFeature& feature) {
    return Window(cells, plan, feature).term();
}

} // namespace fraudlens::sql
