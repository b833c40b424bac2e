#include "core/thresholds/tested_rows.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/features/clumping.h"
#include "core/splits/validation.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace fraudlens {
namespace {

/// Half the G statistic of a 2 × 2 table, where the alerts hold more than their share of positives.
double evidenceAt(const Confusion& at) {
    if (at.tp * at.tn <= at.fp * at.fn) {
        return 0;
    }
    const auto term = [](double count) { return count > 0 ? count * std::log(count) : 0; };
    return term(at.tp) + term(at.fp) + term(at.fn) + term(at.tn) + term(at.rows()) -
           term(at.alerts()) - term(at.fn + at.tn) - term(at.positives()) - term(at.fp + at.tn);
}

/// Each positive, scored by minus the share of its own fold that ranks as high. Pooled scores would
/// credit a model with no more than the rates of the weeks that it was trained on.
std::vector<ScoredRow> placedWithinFolds(const TestedRows& tested, const Dataset& data) {
    std::vector<ScoredRow> placed;
    std::vector<double> passed(tested.folds.size());
    std::size_t settled = 0;
    for (std::size_t index = 0; index < tested.ranked.size(); ++index) {
        const ScoredRow& row = tested.ranked[index];
        ++passed[row.fold];
        if (data.labels[row.row] != 0) {
            placed.push_back(row);
        }
        if (index + 1 == tested.ranked.size() || tested.ranked[index + 1].score != row.score) {
            for (ScoredRow& tied :
                 std::span(placed).subspan(std::exchange(settled, placed.size()))) {
                tied.score = -passed[tied.fold] / tested.folds[tied.fold].rows;
            }
        }
    }
    rankRows(placed);
    return placed;
}

bool beatsChance(const TestedRows& tested, const Dataset& data) {
    // The best cut of a random ranking passes this about once in 500 tries. A rule has only one
    // cut.
    constexpr double ofOneCut = 4.2;
    constexpr double ofManyCuts = 8;
    const double cuts = std::max<double>(1, static_cast<double>(tested.curve.size()) - 1);
    const double leastEvidence = std::min(ofManyCuts, ofOneCut + std::log(cuts));
    const std::vector<ScoredRow> placed = placedWithinFolds(tested, data);
    const auto rows = static_cast<double>(tested.ranked.size());
    const auto positives = static_cast<double>(placed.size());
    double evidence = 0;
    double cut = noAlertsThreshold;
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const auto caught = static_cast<double>(index + 1);
        const double wrong =
            std::clamp(-placed[index].score * rows - caught, 0.0, rows - positives);
        if (const double here =
                evidenceAt({caught, wrong, positives - caught, rows - positives - wrong});
            here > evidence) {
            evidence = here;
            cut = placed[index].score;
        }
    }
    if (evidence <= leastEvidence || !tested.unitsAreDraws) {
        return evidence > leastEvidence;
    }
    // Positives count as one where they come in a run and are caught or missed together.
    std::vector<std::vector<Trial>> labels(1);
    std::vector<std::vector<Trial>> caught(1);
    labels[0].reserve(tested.ranked.size());
    for (const ScoredRow& row : tested.ranked) {
        labels[0].push_back({row.row, data.labels[row.row] != 0});
    }
    for (const ScoredRow& row : placed) {
        caught[0].push_back({row.row, isAlert(row.score, cut)});
    }
    Clumping clumping(data.units());
    return evidence > leastEvidence * std::min(clumping.ratio(labels), clumping.ratio(caught));
}

void countDays(TestedRows& tested, const Timeline& timeline, std::size_t dealtRows) {
    // A fold tests only a share of each day, and a day's whole budget must not go to that share.
    const auto shareOfDays = [&](std::size_t rows) { return timeline.days() * rows / dealtRows; };
    double days = 0;
    for (TestedRows::Fold& fold : tested.folds) {
        if (fold.window) {
            fold.days = fold.rows > 0 ? timeline.trafficWithin(fold.window->test()) : 0;
            fold.leadIn.days = timeline.trafficWithin(fold.window->leadIn(timeline.day()));
        } else {
            fold.days = shareOfDays(fold.rows);
            fold.inner.days = shareOfDays(fold.inner.ranked.size());
        }
        days += fold.days;
    }
    tested.days = tested.period ? days : shareOfDays(tested.ranked.size());
}

} // namespace

std::optional<double> TestedRows::scoreOf(Row row) const {
    const auto found = std::ranges::find(ranked, row, &ScoredRow::row);
    return found == ranked.end() ? std::nullopt : std::optional(found->score);
}

void finishTested(TestedRows& tested, const Dataset& data) {
    tested.ranked.shrink_to_fit();
    rankRows(tested.ranked);
    for (const ScoredRow& row : tested.ranked) {
        ++tested.folds[row.fold].rows;
        if (data.labels[row.row] != 0) {
            tested.positives.push_back(row);
        }
    }
    for (TestedRows::Fold& fold : tested.folds) {
        rankRows(fold.inner.ranked);
        rankRows(fold.leadIn.ranked);
    }
    if (data.timeline) {
        countDays(tested, *data.timeline, data.rows.size());
    }
    tested.curve = ThresholdCurve(tested.ranked, data.labels, data.amounts);
    tested.beatsChance = beatsChance(tested, data);
}

TestedRows testedRows(const Dataset& data, std::span<const double> scores) {
    // In a file of scores, equal rows are ties and not copies.
    TestedRows tested{.folds = std::vector<TestedRows::Fold>(1),
                      .unitsAreDraws = !data.groups.empty()};
    for (std::size_t place = 0; place < scores.size(); ++place) {
        const Row row = data.rows[place];
        tested.ranked.push_back(
            {scores[place], row, data.givenFolds.empty() ? 0 : data.givenFolds[row]});
    }
    if (!data.givenFolds.empty()) {
        const auto [first, last] = std::ranges::minmax(tested.ranked, {}, &ScoredRow::fold);
        if (first.fold == last.fold || last.fold >= mostSplits) {
            throw InputError("The fold column of " + data.table->name + " needs from 2 to " +
                             formatCount(mostSplits) + " different values.");
        }
        tested.folds.resize(last.fold + 1);
    }
    finishTested(tested, data);
    return tested;
}

std::span<const ScoredRow> mayAlert(std::span<const ScoredRow> ranked, double lowest,
                                    const Rulings& rulings) {
    const auto end = std::ranges::partition_point(
        ranked, [&](const ScoredRow& row) { return isAlert(row.score, lowest); });
    return rulings.empty() ? std::span(ranked.begin(), end) : ranked;
}

} // namespace fraudlens
