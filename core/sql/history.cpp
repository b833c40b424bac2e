#include "core/sql/history.h"

#include "core/features/history_windows.h"
#include "core/features/sql_window.h"
#include "core/learn/contract/sql_terms.h"
#include "core/sql/payments.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens::sql {
namespace {

/// Times are whole microseconds, so that a frame can leave out the row's own instant.
constexpr double ticksInDay = 864e8;

class WindowFrame final : public SqlWindow {
public:
    WindowFrame(Cells& cells, const HistoryPlan& plan, const HistoryFeature& feature)
        : cells_(cells), plan_(plan), feature_(feature), time_(ticksOf(cells.historyTime())),
          lag_(std::llround(plan.lagOf(feature) * ticksInDay)),
          length_(std::llround(feature.hours * ticksInDay / 24)) {
        const WindowOwner owner = feature.measure->kind().owner;
        partition_ = keyOf(owner == WindowOwner::Other ? feature.otherKey : feature.key);
        hasWindow_ = partition_ + " IS NOT NULL";
        if (owner == WindowOwner::Pair) {
            const std::string other = keyOf(feature.otherKey);
            partition_ += ", " + other;
            hasWindow_ += " AND " + other + " IS NOT NULL";
        }
        if (feature.eitherSide) {
            partition_ = cells.layers.let(
                fmt::format("CASE WHEN {0} = 0 THEN {1} ELSE NULLIF({2}, {1}) END",
                            cells.layers.side(), partition_, keyOf(feature.otherKey)));
        } else if (std::ranges::any_of(plan.features, &HistoryFeature::eitherSide)) {
            partition_ += ", " + cells.layers.side();
        }
        if (feature.usesAmounts() && plan.currency) {
            partition_ += ", " + (plan.currency->empty() ? cells.currency(plan.amount)
                                                         : cells.key(*plan.currency));
        }
        if (cells.payments != nullptr) {
            partition_ += ", " + cells.payments->apart();
        }
    }

    std::string let(const std::string& expression) override {
        return cells_.layers.let(expression);
    }
    std::string asDouble(const std::string& value) override {
        return cells_.dialect.asDouble(value);
    }

    std::string time() override { return time_; }
    std::string amount() override {
        const AmountRule& rule = plan_.amountRule;
        const std::string cell = cells_.number(plan_.amount);
        const std::string paid = rule.unit == 1 ? cell : let(cell + " / " + number(rule.unit));
        return rule.refunds ? let(fmt::format("CASE WHEN {0} >= 0 THEN {0} END", paid)) : paid;
    }
    std::string label() override { return cells_.label(); }
    std::string hoursSince(const std::string& moment) override { return unitsSince(moment, 24); }
    std::string daysSince(const std::string& moment) override { return unitsSince(moment, 1); }

    std::string over(const std::string& aggregate) override { return overLast(aggregate, 1); }

    /// AVG rounds as it adds, which can move a mean across a tree's cut. The sums of an amount's
    /// coarse and fine digits are exact.
    std::string meanAmount(int parts) override {
        const auto cutOff = [&](const std::string& value, double unit) {
            return let(fmt::format("SIGN({0}) * FLOOR(ABS({0}) * {1}) / {1}", value, number(unit)));
        };
        const std::string whole = amount();
        const std::string coarse = cutOff(whole, 0x1p12);
        const std::string fine = cutOff(whole + " - " + coarse, amountUnit);
        return let(fmt::format("({} + {}) / NULLIF({}, 0)", overLast("SUM(" + coarse + ")", parts),
                               overLast("SUM(" + fine + ")", parts),
                               overLast("COUNT(" + whole + ")", parts)));
    }

    std::string distinctEntities() override {
        const std::string entity = keyOf(feature_.key);
        switch (cells_.dialect.engine) {
        case SqlEngine::Spark:
            return "GREATEST(0, SIZE(" + over("COLLECT_SET(" + entity + ")") + "))";
        case SqlEngine::PostgreSql:
            return "(SELECT COUNT(DISTINCT one) FROM UNNEST(" + over("ARRAY_AGG(" + entity + ")") +
                   ") AS one)";
        case SqlEngine::DuckDb:
            break;
        }
        return over("COUNT(DISTINCT " + entity + ")");
    }

    std::string labelledRows() override {
        if (plan_.unreported == Unreported::Negative) {
            return over(fmt::format("COUNT({})", label()));
        }
        return sizeOf(timesWhere("IS NOT NULL", isKnown()));
    }

    std::string knownPositives() override { return timesWhere("= 1", isKnown()); }

    std::string reportedPositives() override {
        const Dialect& dialect = cells_.dialect;
        return timesWhere("= 1", isKnown() + " AND " + dialect.part(1) + " > " + dialect.part(0));
    }

    /// The positives after the last negative, and after the last that is not yet known.
    std::string positiveRun() override {
        const Dialect& dialect = cells_.dialect;
        const auto after = [&](const std::string& moment) {
            return fmt::format("COALESCE({} > {}, TRUE)", dialect.part(0), let(moment));
        };
        if (plan_.unreported == Unreported::Unlabelled) {
            return timesWhere("= 1", isKnown() + " AND " +
                                         after(dialect.element(timesWhere("= 0", isKnown()), "1")));
        }
        const std::string unknown = timesWhere("= 1", dialect.part(1) + " > " + time_);
        const std::string negative =
            over(fmt::format("MAX(CASE WHEN {} = 0 THEN {} END)", label(), time_));
        return timesWhere("= 1", after(negative) + " AND " + after(dialect.element(unknown, "1")));
    }

    std::string sizeOf(const std::string& list) override { return cells_.dialect.size(list); }
    std::string elementOf(const std::string& list, const std::string& fromOne) override {
        return cells_.dialect.element(list, fromOne);
    }

private:
    std::string ticksOf(const std::string& moment) {
        return cells_.layers.let(
            fmt::format("CAST(ROUND({} * {}) AS BIGINT)", moment, number(ticksInDay / plan_.day)));
    }

    std::string keyOf(std::uint32_t place) {
        const HistoryKey& key = plan_.keys[place];
        std::string value = cells_.key(key.column);
        for (const std::string& standIn : key.standIns) {
            value = fmt::format("NULLIF({}, {})", value,
                                cells_.dialect.text(categoryKey(wholeNumberText(standIn))));
        }
        return cells_.layers.let(fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", time_, value));
    }

    /// Over the last of so many equal parts of the window.
    std::string overLast(const std::string& aggregate, int parts) {
        const std::string all = let(fmt::format(
            "{} OVER (PARTITION BY {} ORDER BY {} RANGE BETWEEN {} PRECEDING AND {} PRECEDING)",
            aggregate, partition_, time_, lag_ + length_ / parts - 1, std::max(lag_, 1LL)));
        return fmt::format("CASE WHEN {} THEN {} END", hasWindow_, all);
    }

    std::string unitsSince(const std::string& moment, double unitsInDay) {
        return fmt::format("{} * {} / {}", asDouble(time_ + " - " + moment), number(unitsInDay),
                           number(ticksInDay));
    }

    std::string isKnown() { return cells_.dialect.part(1) + " <= " + time_; }

    /// The times of the window's rows with such a label that pass, the newest first. A condition
    /// sees each one's time and when it became known.
    std::string timesWhere(std::string_view labelTest, const std::string& condition) {
        const Dialect& dialect = cells_.dialect;
        const std::string positive =
            let(fmt::format("CASE WHEN {} {} THEN {} END", label(), labelTest,
                            dialect.pair(time_, ticksOf(cells_.labelTime()))));
        return let(dialect.firstsWhere(let(over(dialect.collect(positive))), condition));
    }

    Cells& cells_;
    const HistoryPlan& plan_;
    const HistoryFeature& feature_;
    std::string time_;
    long long lag_;
    long long length_;
    std::string partition_;
    std::string hasWindow_;
};

} // namespace

std::string historyTerm(Cells& cells, const HistoryPlan& plan, const HistoryFeature& feature) {
    WindowFrame window(cells, plan, feature);
    std::string value = feature.measure->sql(window);
    if (cells.payments != nullptr) {
        const bool hasSides = std::ranges::any_of(plan.features, &HistoryFeature::eitherSide);
        value =
            cells.payments->ofStandingLine(window.let(value), hasSides ? cells.layers.side() : "");
    }
    const double otherwise =
        feature.measure->otherwise({.hours = feature.hours, .days = plan.reachOf(feature)});
    if (std::isnan(otherwise)) {
        return window.let(value);
    }
    return window.let(fmt::format("COALESCE({}, {})", window.asDouble(value), number(otherwise)));
}

} // namespace fraudlens::sql
