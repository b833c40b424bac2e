// What a case shows besides its own figures.

#include "core/base/format.h"
#include "core/features/history_rows.h"
#include "core/review/book_labels.h"
#include "core/review/case_book.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

namespace fraudlens {
namespace {

using review::BookedDay;
using review::BookedPayment;
using review::BookStore;
using review::Calendar;
using review::CellReader;
using review::Database;
using review::Day;
using review::idAt;
using review::ModelSwitch;
using review::PaymentId;
using review::PaymentMap;
using review::Payments;
using review::textsIn;
using review::undated;

bool sameValue(std::string_view one, std::string_view other) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return one == other || (one.size() == other.size() && !one.empty() &&
                            lower(one.back()) == lower(other.back()) &&
                            std::ranges::equal(one, other, {}, lower, lower) &&
                            categoryKey(one) == categoryKey(other));
}

class DetailReader {
public:
    DetailReader(BookStore& store, const Case& one)
        : store_(store), case_(one), calendar_(store.calendar()), group_(store.text("group")) {
        store.database().run(
            "SELECT key, likeness, day, time, amount, score, layout, cells FROM case_rows WHERE "
            "case_id = ? ORDER BY score DESC",
            {one.id}, [&](const Database::Record& record) {
                own_.add(idAt(record, 0), true);
                lastDay_ = std::max(lastDay_, record.whole(2));
                if (lines_.empty()) {
                    names_ = store.namesOf(record.whole(6));
                }
                const std::vector<std::string>& names = store.namesOf(record.whole(6));
                const std::vector<std::string> cells = textsIn(record.bytes(7));
                Line& line = lines_.emplace_back(Line{idAt(record, 0),
                                                      {record.number(3), record.number(4), true},
                                                      record.number(5),
                                                      true});
                for (const std::string& name : names_) {
                    const auto place = findName(names, name);
                    line.cells.push_back(place && *place < cells.size() ? cells[*place] : "");
                }
            });
        const std::vector<ModelSwitch> switches = store.switches();
        if (const ModelSwitch* inForce = inForceOn(switches, lastDay_)) {
            model_ = store.model(inForce->model);
        }
    }

    CaseDetails read(const std::string& entity) && {
        CaseDetails details{.entities = entities(), .earlier = earlierOnCard()};
        for (const std::string& wanted : {group_, case_.entity, entity}) {
            details.entity =
                std::ranges::count(details.entities, wanted) > 0 ? wanted : details.entity;
        }
        CardTimeline& timeline = details.timeline = {valueOf(details.entity), calendar_.dates};
        if (!timeline.card.empty() && lastDay_ != undated) {
            addPayments(details.entity, timeline);
        }
        markChargebacks();
        std::ranges::stable_sort(
            lines_, {}, [](const Line& line) { return std::fmax(line.event.time, -HUGE_VAL); });
        for (const Line& line : lines_) {
            if (!std::isnan(line.event.time)) {
                timeline.events.push_back(line.event);
            }
        }
        addKeptRows(details.entity, timeline);
        timeline.rows = grid();
        return details;
    }

private:
    struct Line {
        PaymentId id;
        CardTimeline::Event event;
        double score = 0;
        bool ofCase = false;
        std::vector<std::string> cells;
    };

    [[nodiscard]] std::string valueOf(const std::string& column) const {
        const auto place = column.empty() ? std::nullopt : findName(names_, column);
        return place ? lines_.front().cells[*place] : "";
    }

    [[nodiscard]] std::vector<std::string> entities() const {
        std::vector<std::string> columns{group_};
        for (const HistoryKey& key :
             model_ ? model_->plan.history.keys : std::vector<HistoryKey>()) {
            if (key.column != group_) {
                columns.push_back(key.column);
            }
        }
        std::erase_if(columns, [&](const std::string& column) { return valueOf(column).empty(); });
        return columns;
    }

    void addPayments(const std::string& entity, CardTimeline& timeline) {
        CellReader reader(store_, names_);
        const std::size_t column = findName(names_, entity).value_or(0);
        const std::size_t card = findName(names_, group_).value_or(names_.size());
        const bool hasCard = card < names_.size() && !case_.card.empty();
        std::map<std::size_t, std::set<std::string>> othersOn;
        for (std::size_t place = 0; hasCard && place < names_.size(); ++place) {
            if (place != card && linksCards(names_[place]) &&
                !lines_.front().cells[place].empty()) {
                othersOn[place];
            }
        }
        const std::vector<std::string> top = lines_.front().cells;
        for (const BookedDay& day : store_.days()) {
            if (day.day < lastDay_ - static_cast<Day>(CardTimeline::days) ||
                day.day > lastDay_ + 1) {
                continue;
            }
            const Payments payments = store_.payments(day.day);
            const std::vector<double> scores =
                day.model != 0 ? store_.array<double>(day.day, "scores") : std::vector<double>();
            for (std::size_t row = 0; row < payments.size(); ++row) {
                const BookedPayment& payment = payments[row];
                if (sameValue(reader.at(payment, column), timeline.card) &&
                    own_.find(payment.id()) == nullptr) {
                    lines_.push_back({payment.id(),
                                      {payment.time, payment.amount, false, payment.label == 1},
                                      row < scores.size() ? scores[row] : std::nan(""),
                                      false,
                                      reader.rowOf(payment)});
                }
                for (auto& [link, cards] : othersOn) {
                    if (sameValue(reader.at(payment, link), top[link]) &&
                        !sameValue(reader.at(payment, card), case_.card)) {
                        cards.emplace(reader.at(payment, card));
                    }
                }
            }
        }
        for (auto& [link, cards] : othersOn) {
            cards.erase("");
            if (!cards.empty()) {
                timeline.shared.push_back(sharedLine(names_[link] + " " + top[link],
                                                     std::vector(cards.begin(), cards.end())));
            }
        }
    }

    void markChargebacks() {
        const auto marked = [&](const std::string& table) {
            PaymentMap<bool> ids;
            store_.database().run(
                ("SELECT key, likeness FROM " + table + " WHERE day BETWEEN ? AND ?").c_str(),
                {lastDay_ - static_cast<Day>(CardTimeline::days), lastDay_ + 1},
                [&](const Database::Record& record) { ids.add(idAt(record, 0), true); });
            return ids;
        };
        const PaymentMap<bool> alerts = marked("alerts");
        const PaymentMap<bool> chargebacks = marked("chargebacks");
        for (Line& line : lines_) {
            line.event.alert |= alerts.find(line.id) != nullptr;
            line.event.positive |= chargebacks.find(line.id) != nullptr;
        }
    }

    /// Those that only the model's history has. They have no cells.
    void addKeptRows(const std::string& entity, CardTimeline& timeline) const {
        if (!model_ || !model_->history || timeline.events.empty()) {
            return;
        }
        const HistoryPlan& plan = model_->plan.history;
        const auto key = static_cast<std::size_t>(
            std::ranges::find(plan.keys, entity, &HistoryKey::column) - plan.keys.begin());
        const LedgerRows& kept = model_->history->rows;
        const std::uint64_t own = historyHash(timeline.card);
        const double first = timeline.events.front().time;
        std::vector<CardTimeline::Event> earlier;
        for (Row row = kept.firstFrom(calendar_.startOf(lastDay_) - CardTimeline::days * plan.day);
             key < plan.keys.size() && row < kept.size() && kept.times[row] < first; ++row) {
            if (kept.keys[key][row] == own) {
                earlier.push_back({kept.times[row], plan.amount.empty() ? 1 : kept.amounts[row],
                                   false, kept.labels[row] == 1});
            }
        }
        timeline.events.insert(timeline.events.begin(), earlier.begin(), earlier.end());
    }

    /// The case's own lines, and the newest others.
    [[nodiscard]] Grid grid() const {
        constexpr std::size_t mostColumns = 40;
        constexpr std::size_t mostLines = 50;
        Grid grid;
        const auto add = [&](std::vector<std::string> cells, const std::string& mark,
                             const std::string& score) {
            cells.resize(std::min(cells.size(), mostColumns));
            cells.insert(cells.begin(), {mark, score});
            std::ranges::for_each(cells, [](std::string& cell) { cell = shortened(cell); });
            grid.push_back(std::move(cells));
        };
        add(names_, "", "Score");
        for (std::size_t place = 0; place < lines_.size() && grid.size() <= 2 * mostLines;
             ++place) {
            const Line& line = lines_[place];
            if (line.ofCase || place + mostLines >= lines_.size()) {
                const std::string mark = line.ofCase        ? "this case"
                                         : line.event.alert ? "alert"
                                                            : "";
                add(line.cells,
                    line.event.positive ? mark + (mark.empty() ? "" : ", ") + "fraud" : mark,
                    std::isnan(line.score) ? "" : formatScore(line.score));
            }
        }
        return grid;
    }

    [[nodiscard]] std::vector<std::string> earlierOnCard() const {
        std::vector<std::string> lines;
        if (case_.card.empty()) {
            return lines;
        }
        store_.database().run(
            "SELECT day, verdict, note FROM cases WHERE card = ? COLLATE NOCASE AND id <> ? AND "
            "verdict BETWEEN 1 AND 3",
            {case_.card, case_.id}, [&](const Database::Record& record) {
                const std::string note = record.text(2);
                lines.push_back(fmt::format("{}: judged {}{}", record.text(0),
                                            nameOf(static_cast<CaseVerdict>(record.whole(1))),
                                            note.empty() ? "" : " (" + shortened(note, 60) + ")"));
            });
        store_.database().run(
            "SELECT day, count(*), sum(amount) FROM chargebacks WHERE card = ? COLLATE NOCASE "
            "GROUP BY day",
            {case_.card}, [&](const Database::Record& record) {
                lines.push_back(fmt::format(
                    "{}: {}{}", calendar_.nameOf(record.whole(0)),
                    formatCount(record.number(1), "chargeback", "chargebacks"),
                    std::isnan(record.number(2)) ? "" : " of " + formatAmount(record.number(2))));
            });
        std::ranges::sort(lines, std::greater());
        return lines;
    }

    BookStore& store_;
    const Case& case_;
    Calendar calendar_;
    std::string group_;
    std::shared_ptr<const TrainedModel> model_;
    Day lastDay_ = undated;
    PaymentMap<bool> own_;
    std::vector<std::string> names_;
    std::vector<Line> lines_; ///< Until they are sorted, the highest alert first.
};

} // namespace

CaseDetails CaseBook::details(const Case& one, const std::string& entity) {
    CaseDetails details;
    store_.database().read([&] { details = DetailReader(store_, one).read(entity); });
    return details;
}

} // namespace fraudlens
