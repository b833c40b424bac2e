#include "core/review/monitor.h"

#include "core/base/format.h"
#include "core/review/book_scores.h"

#include <algorithm>
#include <cmath>

namespace fraudlens::review {
namespace {

Day weekOf(Day day, const Calendar& calendar) {
    constexpr Day firstMonday = 4;
    return day - ((day - (calendar.dates ? firstMonday : 0)) % 7 + 7) % 7;
}

/// Those that were scored by a model that had not seen them.
std::vector<BookedDay> newDays(BookStore& store) {
    std::vector<BookedDay> days = store.days();
    const Day newest = newestDay(days);
    const Calendar calendar = store.calendar();
    std::erase_if(days, [&](const BookedDay& day) {
        return day.model == 0 || day.day == undated || day.day > newest ||
               store.model(day.model)->trainedUntil() >= calendar.startOf(day.day);
    });
    return days;
}

struct ScoredDay {
    Payments payments;
    std::vector<double> scores;
    std::vector<Decision> decisions;
    std::shared_ptr<const TrainedModel> scorer;

    ScoredDay(BookStore& store, const BookedDay& day)
        : payments(store.payments(day.day)), scores(store.array<double>(day.day, "scores")),
          decisions(decisionsOn(store, day)), scorer(scorerOf(store, day)) {
        requireIntact(scores.size() == payments.size() && decisions.size() == payments.size());
    }
};

/// What one model scored of a week.
struct ScorerDays {
    std::shared_ptr<const TrainedModel> scorer;
    std::vector<ProfileTally> tallies;
    std::size_t rows = 0;

    void addProfiles(std::span<const double> counts) {
        for (ProfileTally& tally : tallies) {
            const std::size_t bins = std::min(tally.counts().size(), counts.size());
            tally.addCounts(counts.first(bins));
            counts = counts.subspan(bins);
        }
    }
};

class WeekCounter {
public:
    WeekCounter(BookStore& store, const BookLabels& labels) : store_(store), labels_(labels) {}

    void add(const BookedDay& day) {
        const ScoredDay scored(store_, day);
        const std::vector<Label> all = labels_.of(day.day, scored.payments);
        for (std::size_t row = 0; row < all.size(); ++row) {
            const BookedPayment& payment = scored.payments[row];
            const Decision decision = scored.decisions[row];
            if (decision == Decision::Block) {
                ++week_.blocked;
                continue;
            }
            const bool positive = all[row].value == 1;
            (all[row].value == noLabel ? unlabelled_ : week_.counts)
                .add(positive, decision, payment.amount);
            week_.amountMissed +=
                positive && decision == Decision::Allow ? savedAmount(payment.amount) : 0;
            // Verdicts alone would show no missed fraud.
            labelled_ += payment.label != noLabel || payment.time < labels_.listedUntil() ? 1 : 0;
        }
        ++week_.days;
        week_.rows += day.rows;
        week_.daysByFallback += day.byFallback ? 1 : 0;
        ScorerDays& own = daysOf(scored.scorer);
        own.rows += day.rows;
        model_ = store_.model(day.model);
        if (model_->dailyBudget) {
            week_.budget = week_.budget.value_or(0) + *model_->dailyBudget;
        }
        own.addProfiles(store_.array<double>(day.day, "profiles"));
    }

    [[nodiscard]] bool hasLabels() const { return labelled_ > 0; }

    DeskWeek finish(Day first, const Calendar& calendar) && {
        week_.first = first;
        week_.start = calendar.nameOf(first);
        week_.alerts =
            static_cast<std::size_t>(week_.counts.alerts() + unlabelled_.alerts()) + week_.blocked;
        const double usualShare = model_->history ? model_->history->labelledShare : 1;
        week_.provisional =
            calendar.startOf(first + 7) > labels_.settledUntil(model_->labelDelay()) ||
            2 * labelled_ < usualShare * static_cast<double>(week_.rows - week_.blocked);
        if (week_.provisional) {
            week_.counts += unlabelled_;
        }
        // Of two that scored as many rows, the earlier gives the promise.
        const ScorerDays& most = *std::ranges::max_element(scorers_, {}, &ScorerDays::rows);
        const TrainedModel& scorer = *most.scorer;
        if (scorer.promise) {
            week_.promised = estimateFor(scorer.promise->observable(), week_.counts.rows());
        }
        for (std::size_t index = 0; index < scorer.profiles.size(); ++index) {
            if (most.tallies[index].hasMoved()) {
                week_.moved.push_back(scorer.profiles[index].feature.shownName());
            }
        }
        return std::move(week_);
    }

private:
    ScorerDays& daysOf(const std::shared_ptr<const TrainedModel>& scorer) {
        const auto known = std::ranges::find(scorers_, scorer, &ScorerDays::scorer);
        if (known != scorers_.end()) {
            return *known;
        }
        return scorers_.emplace_back(
            ScorerDays{scorer, {scorer->profiles.begin(), scorer->profiles.end()}});
    }

    BookStore& store_;
    const BookLabels& labels_;
    DeskWeek week_;
    Confusion unlabelled_;
    double labelled_ = 0;
    std::shared_ptr<const TrainedModel> model_; ///< Of its last day.
    std::vector<ScorerDays> scorers_;           ///< In the order of their first days.
};

void judgeNewestWeeks(Monitoring& monitoring) {
    std::size_t days = 0;
    std::size_t byFallback = 0;
    for (std::size_t place = monitoring.weeks.size();
         place > 0 && monitoring.judged.size() < Monitoring::judgedWeeks; --place) {
        if (const DeskWeek& week = monitoring.weeks[place - 1];
            week.byModelInForce && !week.provisional) {
            monitoring.judged.insert(monitoring.judged.begin(), place - 1);
            monitoring.counts += week.counts;
            days += week.days;
            byFallback += week.daysByFallback;
        }
    }
    const TrainedModel& model = 2 * byFallback > days ? *monitoring.model->twin : *monitoring.model;
    if (!model.promise) {
        return;
    }
    const Confusion& counts = monitoring.counts;
    const Estimate& promised = monitoring.promised.emplace(
        counts.rows() > 0 ? estimateFor(model.promise->observable(), counts.rows())
                          : model.promise->observable());
    if (monitoring.judged.size() < Monitoring::judgedWeeks) {
        return;
    }
    monitoring.precisionBelow = isPrecisionBelow(counts, promised);
    monitoring.recallBelow = isRecallBelow(counts, promised);
    monitoring.status = monitoring.precisionBelow || monitoring.recallBelow ? DeskStatus::Below
                                                                            : DeskStatus::Holding;
}

} // namespace

bool isPrecisionBelow(const Confusion& counts, const Estimate& promised) {
    return promised.precision && counts.precision().value_or(1) < promised.precision->low;
}

bool isRecallBelow(const Confusion& counts, const Estimate& promised) {
    return promised.recall && counts.positives() > 0 && counts.recall() < promised.recall->low;
}

Monitoring monitorWeeks(BookStore& store) {
    Monitoring monitoring{.calendar = store.calendar()};
    const std::vector<ModelSwitch> switches = store.switches();
    if (switches.empty()) {
        return monitoring;
    }
    monitoring.model = store.model(switches.back().model);
    std::map<Day, std::vector<BookedDay>> weeks;
    for (const BookedDay& day : newDays(store)) {
        weeks[weekOf(day.day, monitoring.calendar)].push_back(day);
    }
    const BookLabels labels(store);
    std::optional<decltype(BookedDay::model)> modelBefore;
    for (const auto& [first, days] : weeks) {
        WeekCounter counter(store, labels);
        std::ranges::for_each(days, [&](const BookedDay& day) { counter.add(day); });
        monitoring.hasLabels |= counter.hasLabels();
        DeskWeek& week =
            monitoring.weeks.emplace_back(std::move(counter).finish(first, monitoring.calendar));
        week.byModelInForce = std::ranges::all_of(
            days, [&](const BookedDay& day) { return day.model == switches.back().model; });
        for (const BookedDay& day : days) {
            week.modelChanged |= modelBefore.value_or(day.model) != day.model;
            modelBefore = day.model;
        }
    }
    judgeNewestWeeks(monitoring);
    return monitoring;
}

Grid missedPositives(BookStore& store, const DeskWeek& week) {
    CellReader reader(store, store.columnNames());
    const BookLabels labels(store);
    std::multimap<double, std::vector<std::string>, std::greater<>> byAmount;
    for (const BookedDay& day : newDays(store)) {
        if (day.day < week.first || day.day >= week.first + 7) {
            continue;
        }
        const ScoredDay scored(store, day);
        const std::vector<Label> all = labels.of(day.day, scored.payments);
        for (std::size_t row = 0; row < all.size(); ++row) {
            if (all[row].value == 1 && scored.decisions[row] == Decision::Allow) {
                std::vector<std::string> cells = reader.rowOf(scored.payments[row]);
                cells.push_back(formatScore(scored.scores[row]));
                byAmount.emplace(savedAmount(scored.payments[row].amount), std::move(cells));
            }
        }
    }
    Grid grid{reader.names()};
    grid.front().emplace_back("Score");
    for (auto& [amount, cells] : byAmount) {
        grid.push_back(std::move(cells));
    }
    return grid;
}

} // namespace fraudlens::review
