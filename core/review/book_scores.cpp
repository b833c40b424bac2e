#include "core/review/book_scores.h"

#include "core/base/format.h"
#include "core/base/random.h"
#include "core/explain/row_reasons.h"
#include "core/features/history_windows.h"
#include "core/fitting/encode.h"
#include "core/scoring/saved_rules.h"
#include "core/scoring/score_tally.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace fraudlens::review {
namespace {

/// The column whose history raised a score most; empty if none did.
std::string raisingEntity(const RowExplanation& explanation, const HistoryPlan& plan) {
    std::vector<double> ofKey(plan.keys.size());
    for (const Reason& reason : explanation.reasons) {
        if (const auto feature =
                std::ranges::find(plan.features, reason.column, &HistoryFeature::name);
            feature != plan.features.end()) {
            ofKey[feature->key] += reason.contribution;
        }
    }
    const auto most = std::ranges::max_element(ofKey);
    return most == ofKey.end() || *most <= 0
               ? ""
               : plan.keys[static_cast<std::size_t>(most - ofKey.begin())].column;
}

/// How the alerts among one part's payments are stored.
struct AlertLayout {
    CellReader reader;
    std::int64_t id;
    std::optional<std::size_t> group;

    AlertLayout(BookStore& store, std::uint32_t part, const std::string& groupName)
        : reader(store, store.cells(part)->names), id(store.layoutOf(reader.names())),
          group(groupName.empty() ? std::nullopt : findName(reader.names(), groupName)) {}
};

/// Scores some days of one model together, as they share most of their history.
class DayScorer {
public:
    DayScorer(BookStore& store, BookLabels& labels, const ModelSwitch& inForce,
              std::span<const BookedDay> days, const std::stop_token& stop)
        : store_(store), labels_(labels), inForce_(inForce), days_(days), stop_(stop),
          calendar_(store.calendar()), model_(store.model(inForce.model)), holes_(days.size()) {
        for (const BookedDay& day : days) {
            const Payments own = store.payments(day.day);
            requireIntact(own.size() == day.rows);
            payments_.insert(payments_.end(), own.begin(), own.end());
        }
        table_ = std::make_shared<const Table>(
            tableOf(store, payments_, model_->columns, model_->usual, stop));
        time_ = eventTimeIfPresent(table_, model_->plan.time);
    }

    void run(BookHistory& history, BookChanges& changes) {
        // What they blocked when they were last scored must not bear on their new scores.
        for (const BookedDay& day : days_) {
            blockedBefore_ += labels_.blockedOn(day.day).size();
            labels_.setBlocked(day.day, {});
        }
        std::vector<Column> derived;
        if (model_->history && days_.front().day == undated) {
            holes_.front().mostlyUndated = true;
        } else if (model_->history) {
            derived = derive(history.upTo(inForce_, days_.front().day, days_.back().day));
        }
        derived_ = std::make_shared<const Table>(Table{.columns = std::move(derived)});
        Row first = 0;
        for (std::size_t place = 0; place < days_.size(); ++place) {
            std::vector<Row> rows(days_[place].rows);
            std::iota(rows.begin(), rows.end(), first);
            first += static_cast<Row>(rows.size());
            scoreDay(days_[place], rows, holes_[place]);
        }
        if (model_->history) {
            std::ranges::copy(gapNotes(holes_.back(), *model_), std::back_inserter(changes.notes));
        }
        changes.blocked += blocked_ - std::min(blocked_, blockedBefore_);
    }

private:
    std::vector<Column> derive(const BookHistory::Rows& history) {
        const LedgerRows& all = history.ledger.rows();
        Coverage coverage(model_->plan.history, *model_->history, store_.holidays());
        coverage.add(all, 1, false);
        std::vector<Row> outRows(all.size(), missingCode);
        Row next = 0;
        for (std::size_t place = 0; place < days_.size(); ++place) {
            const std::vector<Row>& own = history.places.at(days_[place].day);
            coverage.add(all.take(own), 2, true);
            holes_[place] = coverage.takeHoles();
            std::ranges::for_each(own, [&](Row row) { outRows[row] = next++; });
        }
        return deriveHistory(model_->plan.history, all, outRows, payments_.size(), stop_);
    }

    const ReadyRows& readyFor(const TrainedModel& model) {
        ReadyRows& ready = ready_[&model];
        if (ready.model == nullptr) {
            ready = {&model, makeFeatures(model.plan, model.fitted->features(), table_, derived_),
                     rulingsOf(model, table_, derived_)};
        }
        return ready;
    }

    /// Returns the rows to review, as only those make cases.
    std::vector<Row> storeDecisions(Day day, const ReadyRows& ready, std::span<const Row> rows,
                                    std::span<const double> scores) {
        std::vector<Row> toReview;
        std::vector<Row> reviews;
        std::vector<Row> blocks;
        for (Row place = 0; place < rows.size(); ++place) {
            const Decision decision = ready.decide(rows[place], scores[place]);
            // A payment of the model's own training went through, whatever it would say now.
            const bool isPast =
                day != undated && model_->trainedUntil() >= payments_[rows[place]].time;
            if (decision == Decision::Review) {
                toReview.push_back(rows[place]);
                reviews.push_back(place);
            } else if (decision == Decision::Block && !isPast) {
                blocks.push_back(place);
            }
        }
        for (const auto& [name, places] : {std::pair("reviews", &reviews), {"blocks", &blocks}}) {
            if (!places->empty()) {
                store_.setArray(day, name, blobOf(*places));
            }
        }
        blocked_ += blocks.size();
        labels_.setBlocked(day, std::move(blocks));
        return toReview;
    }

    void scoreDay(const BookedDay& day, std::span<const Row> rows, const Holes& holes) {
        Database& database = store_.database();
        const TrainedModel* const used = holes.empty() ? model_.get() : model_->twin.get();
        database.run("DELETE FROM alerts WHERE day = ?", {day.day});
        database.run("DELETE FROM day_arrays WHERE day = ? AND name IN ('reviews', 'blocks')",
                     {day.day});
        database.run(
            "UPDATE days SET inputs = ?, model = ?, by_fallback = ?, holes = ? WHERE day = ?",
            {day.inputs, used != nullptr ? inForce_.model : 0, std::int64_t{holes.empty() ? 0 : 1},
             holes.rows.empty() && holes.labels.empty() ? "" : missingPhrase(holes, *model_),
             day.day});
        if (used == nullptr) {
            return;
        }
        const ReadyRows& ready = readyFor(*used);
        const std::vector<Feature>& features = ready.features;
        const std::vector<double> scores = used->fitted->score(features, rows, stop_);
        store_.setArray(day.day, "scores", blobOf(scores));
        std::vector<double> counts;
        for (std::size_t index = 0; index < used->profiles.size(); ++index) {
            ProfileTally tally(used->profiles[index]);
            tally.add(takeRows(features[index], rows));
            std::ranges::copy(tally.counts(), std::back_inserter(counts));
        }
        store_.setArray(day.day, "profiles", blobOf(counts));

        const std::vector<Row> alerts = storeDecisions(day.day, ready, rows, scores);
        const std::vector<RowExplanation> why =
            raisingReasons(*used->fitted, features, alerts, stop_);
        std::map<std::uint32_t, AlertLayout> layouts;
        for (std::size_t place = 0; place < alerts.size(); ++place) {
            const std::uint32_t part = payments_[alerts[place]].part;
            AlertLayout& layout =
                layouts.try_emplace(part, store_, part, model_->group).first->second;
            addAlert(day.day, alerts[place], scores[alerts[place] - rows.front()], why[place],
                     ready, layout);
        }
    }

    void addAlert(Day day, Row row, double score, const RowExplanation& why, const ReadyRows& ready,
                  AlertLayout& layout) {
        const TrainedModel& used = *ready.model;
        const BookedPayment& payment = payments_[row];
        const PaymentId id = payment.id();
        const std::vector<std::string> cells = layout.reader.rowOf(payment);
        // A team's day goes by the clock in the cell.
        const bool local = day != undated && time_ && time_->kind == ColumnKind::DateTime;
        const std::string reasons =
            decisionReasons(used, ready.rulings, row, score, briefReasons(why, used.wording));
        store_.database().run(
            "INSERT INTO alerts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {day, stored(id.key), stored(id.likeness),
             calendar_.nameOf(local ? calendar_.dayOf(time_->localTime(row)) : day),
             layout.group ? cells[*layout.group] : "", day == undated ? std::nan("") : payment.time,
             payment.amount, score, reasons, raisingEntity(why, used.plan.history),
             day == undated ? std::nan("") : model_->dailyBudget.value_or(std::nan("")), layout.id,
             listText(cells),
             stored(
                 deriveSeed(numberHash(score) + payment.content + id.key + id.likeness, reasons))});
    }

    BookStore& store_;
    BookLabels& labels_;
    const ModelSwitch& inForce_;
    std::span<const BookedDay> days_;
    const std::stop_token& stop_;
    Calendar calendar_;
    std::shared_ptr<const TrainedModel> model_;
    std::vector<Holes> holes_; ///< Of each day.
    Payments payments_;
    std::shared_ptr<const Table> table_;
    std::shared_ptr<const Table> derived_;
    std::shared_ptr<const Column> time_;
    std::map<const TrainedModel*, ReadyRows> ready_;
    std::size_t blocked_ = 0;
    std::size_t blockedBefore_ = 0;
};

/// Gives a hash of all that a day's scores depend on.
class ScoreInputs {
public:
    ScoreInputs(BookStore& store, const BookLabels& labels, const Matching& matching)
        : days_(store.days()), holidays_(store.holidays()), calendar_(store.calendar()),
          labels_(labels), matching_(matching) {}

    [[nodiscard]] std::int64_t of(Day day, const ModelSwitch& inForce) const {
        const Day first = firstDayBehind(inForce, day);
        const double end = calendar_.startOf(day + 1);
        const double labelsEnd =
            end - inForce.labelDelay * calendar_.dayLength; // NaN if none count.
        auto hash = static_cast<std::uint64_t>(inForce.model);
        for (auto other = std::ranges::lower_bound(days_, first, {}, &BookedDay::day);
             other != days_.end() && other->day <= day; ++other) {
            hash = mixBits(hash + static_cast<std::uint64_t>(other->contents));
            if (!std::isnan(labelsEnd)) {
                const bool delayIsOver = calendar_.startOf(other->day) < labelsEnd;
                hash += labels_.hashOf(other->day, end, delayIsOver);
                for (const Row row : delayIsOver && other->day < day ? labels_.blockedOn(other->day)
                                                                     : std::span<const Row>()) {
                    hash = mixBits(hash + row);
                }
            }
        }
        for (const double holiday : holidays_) {
            if (holiday <= static_cast<double>(day)) {
                hash = mixBits(hash + numberHash(holiday));
            }
        }
        if (!std::isnan(labelsEnd)) {
            hash = mixBits(hash + numberHash(std::min(labelsEnd, labels_.listedUntil())));
        }
        if (!std::isnan(labelsEnd) && calendar_.startOf(first) <= inForce.keptUntil) {
            for (const auto& [report, date] : matching_.unmatched) {
                hash += date > end ? 0 : mixBits(report + numberHash(date));
            }
        }
        return stored(hash);
    }

private:
    std::vector<BookedDay> days_;
    std::vector<double> holidays_;
    Calendar calendar_;
    const BookLabels& labels_;
    const Matching& matching_;
};

} // namespace

std::set<Day> scoreDays(BookStore& store, const Matching& matching, BookChanges& changes,
                        const std::stop_token& stop) {
    constexpr std::size_t mostRowsTogether = 400'000;
    BookLabels labels(store);
    const ScoreInputs inputs(store, labels, matching);
    const std::vector<ModelSwitch> switches = store.switches();
    BookHistory history(store, labels, matching, stop);
    std::set<Day> scored;
    std::vector<BookedDay> run;
    std::size_t rows = 0;
    const auto scoreRun = [&] {
        if (!run.empty()) {
            DayScorer(store, labels, *inForceOn(switches, run.front().day), run, stop)
                .run(history, changes);
        }
        run.clear();
        rows = 0;
    };
    for (BookedDay day : store.days()) {
        const ModelSwitch* const inForce = inForceOn(switches, day.day);
        // Once their labels count, it matters which payments of the waiting days are blocked.
        if (!run.empty() && inForce != nullptr &&
            day.day - run.front().day + 1 > inForce->labelDelay &&
            store.model(inForceOn(switches, run.front().day)->model)->mayBlock()) {
            scoreRun();
        }
        const std::int64_t hash = inForce == nullptr ? 0 : inputs.of(day.day, *inForce);
        if (std::exchange(day.inputs, hash) == hash || inForce == nullptr) {
            continue;
        }
        if (!run.empty() &&
            (inForceOn(switches, run.back().day) != inForce || rows > mostRowsTogether ||
             run.back().day == undated ||
             (inForce->reach > 0 && run.back().day < firstDayBehind(*inForce, day.day)))) {
            scoreRun();
        }
        run.push_back(day);
        rows += day.rows;
        scored.insert(day.day);
    }
    scoreRun();
    return scored;
}

std::string missingOnNewestDay(BookStore& store) {
    std::string missing;
    store.database().run("SELECT holes FROM days WHERE day = ?", {newestDay(store.days())},
                         [&](const Database::Record& record) { missing = record.text(0); });
    return missing;
}

std::shared_ptr<const TrainedModel> scorerOf(BookStore& store, const BookedDay& day) {
    const std::shared_ptr<const TrainedModel> model = store.model(day.model);
    requireIntact(!day.byFallback || model->twin);
    return day.byFallback ? model->twin : model;
}

std::vector<Decision> decisionsOn(BookStore& store, const BookedDay& day) {
    std::vector decisions(day.rows, Decision::Allow);
    for (const auto& [name, decision] :
         {std::pair("reviews", Decision::Review), {"blocks", Decision::Block}}) {
        for (const Row row : store.array<Row>(day.day, name)) {
            requireIntact(row < decisions.size());
            decisions[row] = decision;
        }
    }
    return decisions;
}

} // namespace fraudlens::review
