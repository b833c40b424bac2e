#include "core/sql/export.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/learn/contract/sql_terms.h"
#include "core/sql/expressions.h"
#include "core/sql/found.h"
#include "core/sql/history.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>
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
    const Cells::Moment moment = isEvent ? cells.eventTime() : cells.date(feature.column);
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

void requireWritableHistory(const TrainedModel& model) {
    if (model.plan.history.currency == "") {
        throw InputError("This model reads the currency from the amount's own cells. For SQL, "
                         "train it with a column of currencies.");
    }
}

} // namespace
} // namespace sql

std::string sqlNeeds(const TrainedModel& model) {
    std::vector<std::string> names = model.plan.columnsFor(model.fitted->features());
    std::string notes;
    if (model.plan.history.usesLabels()) {
        names.push_back(model.label->name);
        const auto list =
            std::ranges::find(model.additions, Addition::Kind::Positives, &Addition::kind);
        if (list != model.additions.end()) {
            notes = fmt::format(" Join {} on {}: {} is 1 for the rows in it, and else 0.",
                                list->file, list->key, model.label->name);
        }
    }
    if (model.history && !model.payments.key.empty()) {
        notes += fmt::format(" It must hold each {} once.", model.payments.key);
    }
    for (const auto& [column, zones] : model.zones) {
        notes += fmt::format(
            " Load {} as text, which keeps each row's time zone{}.", column,
            zones.size() == 1 ? "; a TIMESTAMPTZ is read in the training file's zone" : "");
    }
    if (model.labelTime && model.plan.history.usesLabels()) {
        names.push_back(model.labelTime->name);
    }
    return fmt::format("The table needs the columns {}{}.{}", shortList(names, 30),
                       model.history ? ", and the earlier rows as well as those to score" : "",
                       notes);
}

std::string exportSql(const TrainedModel& model, SqlEngine engine, std::string_view table) {
    // A sum may come out in another order, and a score that equals the threshold is an alert.
    constexpr double rounding = 1e-12;
    const std::size_t mostBytes = engine == SqlEngine::Spark ? 2'000'000 : 8'000'000;
    sql::requireWritableHistory(model);
    sql::Cells cells(model, {engine}, table);
    sql::QueryTerms terms(cells, model.plan);
    const std::optional<std::string> formula = model.fitted->formula(terms);
    if (!formula) {
        sql::refuse(model, "its score cannot be worked out from the row alone");
    }
    const std::string score = terms.let(*formula);
    const double threshold =
        model.policy.threshold == noAlertsThreshold ? 2 : model.policy.threshold * (1 - rounding);
    std::string query = cells.layers.select(
        fmt::format("{0} AS score, CASE WHEN {0} >= {1} THEN 1 ELSE 0 END AS alert", score,
                    sql::number(threshold)));
    if (query.size() > mostBytes) {
        sql::refuse(model,
                    fmt::format("it would take {} bytes, and this engine copes with about {}",
                                formatCount(query.size()), formatCount(mostBytes)));
    }
    return query;
}

} // namespace fraudlens
