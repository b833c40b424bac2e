// How a scored file enters the case book.

#include "core/base/format.h"
#include "core/base/random.h"
#include "core/review/case_book.h"
#include "core/table/cell_values.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fmt/format.h>
#include <limits>
#include <set>
#include <unordered_map>

namespace fraudlens {
namespace {

std::string listText(const std::vector<std::string>& texts) {
    return nlohmann::json(texts).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string cellText(const Column& column, Row row) {
    const bool hasCurrency = column.kind == ColumnKind::Number && !column.marks.empty() &&
                             column.marks[row] != 0 && !column.isMissing(row);
    return hasCurrency
               ? fmt::format("{} {}", column.text(row), reading::currencyName(column.marks[row]))
               : column.text(row);
}

class Intake {
public:
    Intake(review::Database& database, const TrainedModel& model, const ScoredTable& scored)
        : database_(database), model_(model), scored_(scored), table_(*scored.ranked.table),
          card_(find(model.group)), amount_(find(model.plan.amount)),
          time_(eventTimeIfPresent(scored.ranked.table, model.plan.time)),
          scores_(scored.scoresInFileOrder()), identities_(table_.rowCount) {
        time_ = time_ && !time_->isCoded() ? time_ : nullptr;
    }

    [[nodiscard]] std::span<const double> scores() const { return scores_; }

    void addRows(std::span<const std::string> reasons, const std::stop_token& stop) {
        database_.run("SELECT time FROM rows WHERE time IS NOT NULL ORDER BY time DESC LIMIT 1", {},
                      [&](const auto& record) { newestBefore_ = record.number(0); });
        std::vector<std::string> cells(table_.columns.size());
        std::ranges::transform(table_.columns, cells.begin(), &Column::name);
        const std::string names = listText(cells);
        database_.run("INSERT OR IGNORE INTO layouts (names) VALUES (?)", {names});
        const std::int64_t layout =
            database_.whole("SELECT id FROM layouts WHERE names = ?", {names});
        std::vector<const Column*> links;
        for (const Column& column : table_.columns) {
            if (card_ != nullptr && &column != card_ && linksCards(column.name)) {
                links.push_back(&column);
            }
        }
        const std::vector<std::size_t> telling = tellingColumns();
        const auto list =
            std::ranges::find(table_.additions, Addition::Kind::Positives, &Addition::kind);
        const std::optional<std::size_t> listed =
            list == table_.additions.end() ? std::nullopt : table_.find(list->columns.front().name);
        std::unordered_map<std::uint64_t, std::uint64_t> copies;
        forEachRow(table_.rowCount, stop, [&](Row row) {
            std::ranges::transform(table_.columns, cells.begin(),
                                   [&](const Column& column) { return cellText(column, row); });
            if (listed && scored_.labels[row] == noLabel) {
                cells[*listed].clear();
            }
            std::uint64_t identity = 0;
            for (const std::size_t place : telling) {
                identity = deriveSeed(identity + 1, cells[place]);
            }
            identities_[row] = static_cast<std::int64_t>(deriveSeed(identity, copies[identity]++));
            const bool alert = scored_.ready.model->policy.alerts(scores_[row]);
            // A row that comes again brings only its label.
            database_.run("INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?) ON "
                          "CONFLICT (identity) DO UPDATE SET label = excluded.label WHERE label <> "
                          "1 AND excluded.label <> 2",
                          {identities_[row], timeOf(row), cardOf(row),
                           amount_ != nullptr && !amount_->isCoded()
                               ? model_.plan.amountRule.paid(amount_->numbers[row])
                               : 1.0,
                           std::int64_t{scored_.labels[row]}, scores_[row],
                           std::int64_t{alert ? 1 : 0}, reasons[row], layout, listText(cells)});
            for (const Column* link : links) {
                if (!link->isMissing(row) && !card_->isMissing(row)) {
                    database_.run("INSERT OR REPLACE INTO links VALUES (?, ?, ?)",
                                  {link->name + " " + link->text(row), cardOf(row), timeOf(row)});
                }
            }
        });
    }

    Booked addCases() {
        Booked added;
        for (const Row row : scored_.alerts.rows) {
            if (database_.whole("SELECT case_id IS NULL AND alert FROM rows WHERE identity = ?",
                                {identities_[row]}) == 0) {
                continue;
            }
            const std::string day = dayOf(row);
            const std::string card = cardOf(row);
            // An alert must not inherit a verdict that was given before it came.
            std::int64_t id =
                card.empty()
                    ? 0
                    : database_.whole(
                          "SELECT id FROM cases WHERE day = ? AND card = ? AND verdict = 0",
                          {day, card});
            if (id == 0 &&
                (!model_.dailyBudget ||
                 database_.whole("SELECT count(*) FROM cases WHERE day = ?", {day}) + 1.0 <=
                     *model_.dailyBudget)) {
                id = database_.whole("INSERT INTO cases (day, card) VALUES (?, ?) RETURNING id",
                                     {day, card});
                ++added.newCases;
                newCards_.emplace(historyHash(card), card);
            }
            if (id != 0) {
                database_.run("UPDATE rows SET case_id = ? WHERE identity = ?",
                              {id, identities_[row]});
            } else {
                ++added.pastBudget;
            }
        }
        return added;
    }

    /// Gives the new cases' timelines the rows that only the model's history has. They have no
    /// cells.
    void addEarlierRows() {
        const std::vector<HistoryKey>& keys = model_.plan.history.keys;
        const auto key = static_cast<std::size_t>(
            std::ranges::find(keys, model_.group, &HistoryKey::column) - keys.begin());
        const LedgerRows* const rows = scored_.history.rows();
        if (rows == nullptr || key == keys.size()) {
            return;
        }
        std::set<std::pair<std::uint64_t, double>> held;
        for (const auto& card : newCards_) {
            database_.run("SELECT time FROM rows WHERE card = ? AND time IS NOT NULL",
                          {card.second},
                          [&](const auto& record) { held.emplace(card.first, record.number(0)); });
        }
        for (Row row = 0; row < rows->size(); ++row) {
            const auto card = newCards_.find(rows->keys[key][row]);
            if (card != newCards_.end() && !held.contains({card->first, rows->times[row]})) {
                database_.run(
                    "INSERT INTO rows (time, card, amount, label, alert) VALUES (?, ?, ?, ?, 0)",
                    {rows->times[row], card->second,
                     model_.plan.history.amount.empty() ? 1.0 : rows->amounts[row],
                     std::int64_t{rows->labels[row]}});
            }
        }
    }

    void noteFactsAndForget() {
        const auto& promise = scored_.ready.model->promise;
        const auto note = [&](std::string_view name, double value) {
            database_.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", {name, value});
        };
        note("precision",
             promise ? promise->counts.precision().value_or(std::nan("")) : std::nan(""));
        const std::vector<Row> order =
            time_ ? rowsByTime(firstRows(table_.rowCount), time_->numbers) : std::vector<Row>();
        if (order.empty()) {
            return;
        }
        const HistoryPlan& plan = model_.plan.history;
        // A row or a whole file that is misdated far ahead must make the book forget nothing.
        const double from =
            std::min(timeOf(order.front()), newestBefore_) -
            (std::max(plan.reach(), CardTimeline::days) + KeptHistory::spareDays) * plan.day;
        note("day", plan.day);
        note("times_are_dates", time_->kind == ColumnKind::DateTime ? 1 : 0);
        note("kept_from", from);
        database_.run("DELETE FROM rows WHERE time < ? AND case_id IS NULL", {from});
        database_.run("DELETE FROM links WHERE time < ?", {from});
    }

private:
    [[nodiscard]] const Column* find(const std::string& name) const {
        const auto place = name.empty() ? std::nullopt : table_.find(name);
        return place ? &table_.columns[*place] : nullptr;
    }

    /// Those that make a row the one it is, by name. Its label may come later. A card and a time of
    /// day tell rows apart, so then the columns that the model does not read may come and go.
    [[nodiscard]] std::vector<std::size_t> tellingColumns() const {
        std::size_t own = table_.columns.size();
        for (const Addition& addition : table_.additions) {
            own -= addition.columns.size();
        }
        const bool timed =
            card_ != nullptr && time_ && time_->kind == ColumnKind::DateTime && time_->hasClock;
        std::set<const Column*> read{card_, amount_};
        for (const std::string& name : model_.plan.time.all()) {
            read.insert(find(name));
        }
        for (const ColumnSpec& column : model_.columns) {
            read.insert(find(column.name));
        }
        const Column* const label = model_.label ? find(model_.label->name) : nullptr;
        const Column* const labelTime = model_.labelTime ? find(model_.labelTime->name) : nullptr;
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < own; ++place) {
            const Column* column = &table_.columns[place];
            if (column != label && column != labelTime && (!timed || read.contains(column))) {
                places.push_back(place);
            }
        }
        std::ranges::sort(places, {},
                          [&](std::size_t place) { return lowerCase(table_.columns[place].name); });
        return places;
    }

    [[nodiscard]] double timeOf(Row row) const {
        return time_ ? time_->numbers[row] : std::nan("");
    }
    [[nodiscard]] std::string cardOf(Row row) const {
        return card_ != nullptr ? card_->text(row) : "";
    }

    /// Rows without a time take the day on which their file came.
    [[nodiscard]] std::string dayOf(Row row) const {
        return std::isnan(timeOf(row)) ? formatDate(now_) + ' ' + table_.name
               : time_->kind == ColumnKind::DateTime
                   ? formatDate(time_->localTime(row))
                   : fmt::format("day {:4}", std::floor(timeOf(row) / model_.plan.history.day));
    }

    review::Database& database_;
    const TrainedModel& model_;
    const ScoredTable& scored_;
    const Table& table_;
    const Column* card_;
    const Column* amount_;
    std::shared_ptr<const Column> time_;
    std::vector<double> scores_;
    std::vector<std::int64_t> identities_;
    std::unordered_map<std::uint64_t, std::string> newCards_; ///< By their hash in history.
    double newestBefore_ = std::numeric_limits<double>::infinity();
    double now_ =
        std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
};

} // namespace

Booked CaseBook::add(const TrainedModel& model, const ScoredTable& scored,
                     const std::stop_token& stop) {
    Intake intake(database_, model, scored);
    const std::vector<std::string> reasons = reasonsOfAlerts(scored.ready, intake.scores(), stop);
    Booked added;
    database_.transact([&] {
        intake.addRows(reasons, stop);
        added = intake.addCases();
        intake.addEarlierRows();
        intake.noteFactsAndForget();
    });
    return added;
}

} // namespace fraudlens
