#include "core/sql/export.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/learn/contract/sql_terms.h"
#include "core/scoring/saved_rules.h"
#include "core/sql/expressions.h"
#include "core/sql/found.h"
#include "core/sql/history.h"
#include "core/sql/payments.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <stdexcept>

namespace fraudlens {
namespace sql {
namespace {

std::string featureTerm(Cells& cells, const FeaturePlan& plan, const FeatureSpec& feature) {
    if (const ComputedColumn* column = plan.findComputed(feature.column)) {
        return Expressions(cells, plan).computed(*column);
    }
    if (feature.kind == FeatureKind::History) {
        return historyTerm(
            cells, plan.history,
            *std::ranges::find(plan.history.features, feature.column, &HistoryFeature::name));
    }
    if (plan.negates(feature)) {
        return cells.layers.let("-" + cells.number(feature.column));
    }
    if (!isFromDates(feature.kind)) {
        return feature.kind == FeatureKind::Category ? cells.category(feature.column)
                                                     : cells.number(feature.column);
    }
    const bool isEvent = !plan.time.date.empty() && feature.column == plan.time.lead();
    const Moment moment = isEvent ? cells.eventTime() : cells.date(feature.column);
    const std::string& clock = plan.localClock ? moment.local : moment.time;
    switch (feature.kind) {
    case FeatureKind::Hour:
        return cells.layers.let(
            fmt::format("FLOOR({0} / 3600e0) - 24 * FLOOR({0} / 86400e0)", clock));
    case FeatureKind::Weekday:
        return cells.layers.let(fmt::format(
            "FLOOR({0} / 86400e0) + 3 - 7 * FLOOR(({0} + 259200e0) / 604800e0)", clock));
    case FeatureKind::DaysBefore:
        return cells.layers.let(
            fmt::format("({} - {}) / 86400e0", cells.eventTime().time, moment.time));
    case FeatureKind::YearsBefore:
        return cells.layers.let(
            fmt::format("FLOOR(({} - {}) / 31557600e0)", cells.eventTime().time, moment.time));
    case FeatureKind::Number:
    case FeatureKind::Category:
    case FeatureKind::History:
        break;
    }
    throw std::logic_error("The feature is not made from dates.");
}

std::string inputTerm(Cells& cells, const std::string& value, const Input& input) {
    std::string expression;
    if (input.kind == InputKind::Value) {
        expression = fmt::format("COALESCE({}, {})", value, number(input.fill));
    } else if (input.kind == InputKind::IsMissing) {
        expression = fmt::format("CASE WHEN {} IS NULL THEN 1 ELSE 0 END", value);
    } else {
        const bool flag = input.kind == InputKind::IsLevel;
        expression = fmt::format("CASE COALESCE({}, '')", value);
        for (std::size_t level = 0; level < input.levels.size(); ++level) {
            expression += fmt::format(" WHEN {} THEN {}",
                                      cells.dialect.text(categoryKey(input.levels[level])),
                                      number(flag ? 1.0 - level : input.levelValues[level]));
        }
        expression +=
            fmt::format(" ELSE {} END", number(flag && input.levels.size() == 1 ? 0 : input.fill));
    }
    return cells.layers.let(cells.dialect.asDouble(expression));
}

class QueryTerms final : public SqlTerms {
public:
    QueryTerms(Cells& cells, const FeaturePlan& plan) : cells_(cells), plan_(plan) {}

    [[nodiscard]] std::span<const std::string> columns(const Encoding& encoding) override {
        std::vector<std::string>& names = columns_[&encoding];
        while (names.size() < encoding.size()) {
            const Input& input = encoding[names.size()];
            names.push_back(inputTerm(cells_, termOf(input.feature), input));
        }
        return names;
    }

    void define(std::span<const FoundFeature> found) override { found_ = found; }

    [[nodiscard]] std::string let(const std::string& expression) override {
        return cells_.layers.let(cells_.dialect.asDouble(expression));
    }

private:
    [[nodiscard]] std::string termOf(const FeatureSpec& feature) {
        const auto plain = [this](const FeatureSpec& source) {
            return featureTerm(cells_, plan_, source);
        };
        const auto found = std::ranges::find(found_, feature, &FoundFeature::spec);
        return found == found_.end() ? plain(feature) : foundTerm(cells_, *found, plain);
    }

    std::span<const FoundFeature> found_;
    Cells& cells_;
    const FeaturePlan& plan_;
    std::map<const Encoding*, std::vector<std::string>> columns_;
};

[[noreturn]] void refuse(const TrainedModel& model, const std::string& cause) {
    throw InputError(fmt::format(
        "{} cannot be written as SQL: {}. The nearest that can is {}.", entryName(model.entry),
        cause,
        model.entry.model == "auto" && fullSettings(model.entry).at("exportable") == 0
            ? "auto:exportable=1"
        : model.entry.model == "boosting" || model.entry.model == "auto" ? "boosting:trees=200"
                                                                         : "boosting"));
}

/// 0 to allow, 1 to review and 2 to block.
std::string decisionTerm(Cells& cells, const TrainedModel& model, const std::string& score) {
    std::string cases;
    const auto addRules = [&](Decision action) {
        for (const PolicyRule& rule : model.rules) {
            if (rule.action == action) {
                cases += fmt::format(" WHEN {} = 1 THEN {}",
                                     featureTerm(cells, model.plan, ruleFeature(rule.condition)),
                                     static_cast<int>(action));
            }
        }
    };
    const auto addThreshold = [&](double threshold, Decision action) {
        // A sum may come out in another order, and a score that equals the threshold is an alert.
        constexpr double rounding = 1e-12;
        if (threshold != noAlertsThreshold) {
            cases += fmt::format(" WHEN {} >= {} THEN {}", score,
                                 number(threshold * (1 - rounding)), static_cast<int>(action));
        }
    };
    addRules(Decision::Allow);
    addRules(Decision::Block);
    addThreshold(model.policy.blockThreshold, Decision::Block);
    addRules(Decision::Review);
    addThreshold(model.policy.threshold, Decision::Review);
    return cells.layers.let(cases.empty() ? "0" : "CASE" + cases + " ELSE 0 END");
}

std::vector<std::string> needsOf(const TrainedModel& model, std::span<const std::string> columns) {
    const auto isRead = [&](const std::string& name) {
        return std::ranges::count(columns, name) > 0;
    };
    std::vector<std::string> needs{
        columns.empty() ? "It reads no column."
                        : fmt::format("The table needs the columns {}.", formatList(columns))};
    if (model.history) {
        needs.emplace_back("It must hold the earlier rows as well as those to score.");
    }
    const auto list =
        std::ranges::find(model.additions, Addition::Kind::Positives, &Addition::kind);
    if (list != model.additions.end() && model.label && isRead(model.label->name)) {
        needs.push_back(fmt::format("Join {} on {}: {} is 1 for the rows in it, and else 0.",
                                    list->file, list->key, model.label->name));
    }
    for (const auto& [column, zones] : model.zones) {
        if (isRead(column)) {
            needs.push_back(fmt::format(
                "Load {} as text, which keeps the time zone of each row.{}", column,
                zones.size() == 1 ? " A TIMESTAMPTZ is read in the zone of the training file."
                                  : ""));
        }
    }
    return needs;
}

/// Nothing in it can end the comment, or the statement for a tool that cuts at semicolons.
std::string commentLine(std::string text) {
    std::ranges::replace_if(
        text,
        [](char letter) {
            return static_cast<unsigned char>(letter) < ' ' ||
                   std::string_view(";'\\{").find(letter) != std::string_view::npos;
        },
        ' ');
    return "-- " + text + "\n";
}

void requireWithinLimits(const TrainedModel& model, SqlEngine engine, const Layers::Query& query) {
    // PostgreSQL takes 1,664, and adds some of its own for windows.
    constexpr std::size_t mostEntries = 1600;
    if (engine == SqlEngine::PostgreSql && query.widest > mostEntries) {
        throw InputError(fmt::format("{} cannot be written for PostgreSQL: one step would have {} "
                                     "columns, and that engine allows about {}. "
                                     "Train it on fewer features, as with boosting:top=200.",
                                     entryName(model.entry), formatCount(query.widest),
                                     formatCount(mostEntries)));
    }
    const std::size_t mostBytes = engine == SqlEngine::Spark ? 2'000'000 : 8'000'000;
    if (query.text.size() <= mostBytes) {
        return;
    }
    const std::string cause =
        fmt::format("it would take {} bytes, and this engine copes with about {}",
                    formatCount(query.text.size()), formatCount(mostBytes));
    if (std::ranges::any_of(model.choices.lists,
                            [](const ValueList& list) { return list.values.size() > 50'000; })) {
        throw InputError("This policy cannot be written as SQL: " + cause +
                         ". Join its long list to the table, and test that column instead.");
    }
    refuse(model, cause);
}

} // namespace
} // namespace sql

SqlQuery exportSql(const TrainedModel& model, const SqlRequest& request) {
    sql::Layers layers({request.engine}, request.table);
    std::optional<sql::Payments> payments;
    if (model.foldsLines) {
        payments.emplace(model, layers);
    }
    sql::Cells cells(model, layers, payments ? &*payments : nullptr);
    sql::QueryTerms terms(cells, model.plan);
    const std::optional<std::string> formula = model.fitted->formula(terms);
    if (!formula) {
        sql::refuse(model, "its score cannot be worked out from the row alone");
    }
    const std::string score = terms.let(*formula);
    const std::string decision = sql::decisionTerm(cells, model, score);
    std::vector<sql::Layers::Result> results{
        {score, "score"}, {fmt::format("CASE WHEN {} > 0 THEN 1 ELSE 0 END", decision), "alert"}};
    if (model.hasDecisions) {
        results.push_back(
            {fmt::format("CASE {} WHEN 0 THEN 'allow' WHEN 1 THEN 'review' ELSE 'block' END",
                         decision),
             "decision"});
    }
    for (const FeatureSpec& feature : request.withFeatures && !model.entry.isRule()
                                          ? model.fitted->features()
                                          : std::vector<FeatureSpec>()) {
        results.push_back(
            {sql::featureTerm(cells, model.plan, feature), "feature " + feature.name});
    }
    const sql::Layers::Query query = layers.select(results);
    sql::requireWithinLimits(model, request.engine, query);

    const std::vector<std::string> needs = sql::needsOf(model, query.columns);
    std::string comment =
        sql::commentLine(fmt::format("FraudLens " FRAUDLENS_VERSION ": {}, from {}.",
                                     shortened(entryName(model.entry), 200), model.trainedOn));
    std::ranges::for_each(needs,
                          [&](const std::string& need) { comment += sql::commentLine(need); });
    if (request.engine == SqlEngine::PostgreSql) {
        comment += sql::commentLine("It starts far sooner after SET jit = off.");
    }
    return {comment + query.text, shortened(fmt::to_string(fmt::join(needs, " ")), 2000)};
}

} // namespace fraudlens
