#include "core/fitting/past_choice.h"

#include "core/fitting/best_of.h"
#include "core/fitting/inner_trials.h"
#include "core/splits/newest_windows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

namespace fraudlens {
namespace {

/// Trains on a share of the days, the newest; on all of them if those lack a class.
class OnNewestDays final : public Recipe {
public:
    OnNewestDays(RecipePtr inner, double share) : inner_(std::move(inner)), share_(share) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        const Dataset& data = fitting.data();
        const Timeline& timeline = *data.timeline;
        const auto [first, last] =
            std::ranges::minmax(fitting.rows, {}, [&](Row row) { return data.times[row]; });
        const TimeSpan all{timeline.dayStart(data.times[first]),
                           timeline.dayStart(data.times[last]) + timeline.day()};
        const double start =
            timeline.daysUpTo(all.end, std::round(share_ * timeline.daysWithin(all))).start;
        std::vector<Row> rows;
        std::ranges::copy_if(fitting.rows, std::back_inserter(rows),
                             [&](Row row) { return data.times[row] >= start; });
        Fitting newest = fitting;
        if (std::ranges::min(classesAmong(data, rows)) >= fewestOfAClass) {
            newest.rows = rows;
        }
        return inner_->fit(newest);
    }

private:
    RecipePtr inner_;
    double share_;
};

bool hasGrownByHalf(std::size_t before, std::size_t now) {
    return now > before && 2 * now >= 3 * before;
}

} // namespace

RecipePtr PastChoice::around(RecipePtr inner) const {
    if (shareOfDays < 1) {
        inner = std::make_shared<const OnNewestDays>(std::move(inner), shareOfDays);
    }
    return without.empty() ? inner : withoutFeatures(inner, without);
}

PastChoice choosePast(const Fitting& fitting, const PastOptions& options) {
    PastChoice choice{options.without.at(options.unjudged)};
    const InnerTrials trials(fitting);
    if (!trials.canJudge()) {
        return choice;
    }
    std::vector<RecipePtr> recipes(options.without.size());
    std::ranges::transform(options.without, recipes.begin(), [](const FeatureNames& names) {
        return PastChoice{names}.around(quickModel());
    });
    BestRecipe best = bestOf(trials, recipes);
    choice.without = options.without[best.place];
    if (options.mayShorten) {
        constexpr std::array shares{1.0, 0.5, 0.25};
        recipes.resize(shares.size());
        std::ranges::transform(shares, recipes.begin(), [&](double share) {
            return PastChoice{choice.without, share}.around(quickModel());
        });
        choice.shareOfDays = shares.at(bestOf(trials, recipes, std::move(best.scores)).place);
    }
    return choice;
}

std::vector<Row> rowsAtLastChoice(const Dataset& data, std::span<const Row> rows,
                                  std::span<const std::uint8_t> labels) {
    const auto dayOf = [&](Row row) { return data.timeline->dayStart(data.times[row]); };
    std::map<double, std::array<std::size_t, 2>> classesByDay;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        ++classesByDay[dayOf(rows[place])][labels[place]];
    }
    std::array<std::size_t, 2> seen{};
    std::array<std::size_t, 2> atChoice{};
    double lastDay = -std::numeric_limits<double>::infinity();
    for (const auto& [day, classes] : classesByDay) {
        seen = {seen[0] + classes[0], seen[1] + classes[1]};
        if (hasGrownByHalf(atChoice[0], seen[0]) || hasGrownByHalf(atChoice[1], seen[1])) {
            atChoice = seen;
            lastDay = day;
        }
    }
    std::vector<Row> earlier;
    std::ranges::copy_if(rows, std::back_inserter(earlier),
                         [&](Row row) { return dayOf(row) <= lastDay; });
    return earlier;
}

} // namespace fraudlens
