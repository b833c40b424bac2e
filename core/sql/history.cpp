#include "core/sql/history.h"

#include "core/features/history_windows.h"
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
        : cells_(cells), plan_(plan), feature_(feature), time_(ticksOf(cells.eventTime().time)),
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

    std::string ticksOf(const std::string& time) {
        return let(
            fmt::format("CAST(ROUND({} * {}) AS BIGINT)", time, number(ticksInDay / plan_.day)));
    }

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

    /// AVG rounds as it adds, which can move a mean across a tree's cut. The sums of an amount's
    /// coarse and fine digits are exact, so this is the app's own mean to the last bit.
    std::string meanOf(const std::string& amount, long long part = 1) {
        const auto cutOff = [&](const std::string& value, double unit) {
            return let(fmt::format("SIGN({0}) * FLOOR(ABS({0}) * {1}) / {1}", value, number(unit)));
        };
        const std::string coarse = cutOff(amount, 0x1p12);
        const std::string fine = cutOff(amount + " - " + coarse, amountUnit);
        return let(fmt::format("({} + {}) / NULLIF({}, 0)", over("SUM(" + coarse + ")", part),
                               over("SUM(" + fine + ")", part),
                               over("COUNT(" + amount + ")", part)));
    }

    std::string ofAmounts() {
        const std::string amount = cells_.number(plan_.amount);
        if (plan_.currency) {
            partition_ += ", " + cells_.key(*plan_.currency);
        }
        const std::string usual = feature_.measure == Measure::PeakRatio
                                      ? let(over("MAX(" + amount + ")"))
                                      : meanOf(amount);
        return feature_.measure == Measure::Mean
                   ? usual
                   : let(fmt::format("CASE WHEN {0} > 0 THEN {1} / {0} END", usual,
                                     feature_.measure == Measure::Trend ? meanOf(amount, 4)
                                                                        : amount));
    }

    /// The times of the window's positives that pass, the newest first. A condition sees each one's
    /// time and when it became known.
    std::string positivesWhere(const std::string& condition) {
        const Dialect& dialect = cells_.dialect;
        const std::string positive =
            let(fmt::format("CASE WHEN {} = 1 THEN {} END", cells_.label(),
                            dialect.pair(time_, ticksOf(cells_.labelTime()))));
        return let(dialect.firstsWhere(let(over(dialect.collect(positive))), condition));
    }

    std::string ofLabels() {
        const Dialect& dialect = cells_.dialect;
        const std::string labelled = over("COUNT(" + cells_.label() + ")");
        if (feature_.measure == Measure::Known) {
            return orElse(labelled, 0);
        }
        if (feature_.measure == Measure::Run || feature_.measure == Measure::RunAge) {
            return ofRun();
        }
        const std::string known = positivesWhere(dialect.part(1) + " <= " + time_);
        return feature_.measure == Measure::Risk
                   ? orElse(dialect.asDouble(dialect.size(known)) + " / NULLIF(" + labelled +
                                ", 0)",
                            0)
                   : orElse(daysSince(dialect.element(known, "1")), plan_.reachOf(feature_));
    }

    /// The positives after the last negative, and after the last that is not yet known.
    std::string ofRun() {
        const Dialect& dialect = cells_.dialect;
        const auto after = [&](const std::string& moment) {
            return fmt::format("COALESCE({} > {}, TRUE)", dialect.part(0), let(moment));
        };
        const std::string unknown = positivesWhere(dialect.part(1) + " > " + time_);
        const std::string negative =
            over(fmt::format("MAX(CASE WHEN {} = 0 THEN {} END)", cells_.label(), time_));
        const std::string run =
            positivesWhere(after(negative) + " AND " + after(dialect.element(unknown, "1")));
        const std::string length = let(fmt::format("LEAST({}, {})", dialect.size(run), longestRun));
        return orElse(feature_.measure == Measure::Run
                          ? length
                          : daysSince(dialect.element(run, "GREATEST(1, " + length + ")")),
                      0);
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
