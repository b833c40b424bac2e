#include "core/fitting/in_time.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/fitting/encode.h"
#include "core/table/separation.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// A log-likelihood ratio that the best cut of a useless feature reaches about once in a thousand.
constexpr double leastEvidence = 10;
constexpr std::size_t sampledOfAClass = 4000;

std::vector<std::uint8_t> knownLabels(const Fitting& fitting) {
    const Dataset& data = fitting.data();
    std::vector<std::uint8_t> labels;
    labels.reserve(fitting.rows.size());
    for (const Row row : fitting.rows) {
        labels.push_back(data.labelAsOf(row, fitting.asOf));
    }
    return labels;
}

/// How many days of the log lie unbroken before each row.
std::vector<double> daysOfHistory(const Dataset& data, std::span<const Row> rows) {
    constexpr double longestPause = 7;
    const double day = data.timeline->day();
    std::vector<double> starts;
    double end = 0;
    for (const TimeSpan& stretch : data.timeline->stretches()) {
        if (starts.empty() || stretch.start - end > longestPause * day) {
            starts.push_back(stretch.start);
        }
        end = stretch.end;
    }
    std::vector<double> days(rows.size());
    std::ranges::transform(rows, days.begin(), [&](Row row) {
        const auto after = std::ranges::upper_bound(starts, data.times[row]);
        return after == starts.begin() || std::isnan(data.times[row])
                   ? 0
                   : (data.times[row] - *std::prev(after)) / day;
    });
    return days;
}

class KnownInTime {
public:
    KnownInTime(const Fitting& fitting, HistoryUse use)
        : fitting_(fitting), data_(fitting.data()), use_(use), labels_(knownLabels(fitting)),
          places_(firstRows(fitting.rows.size())) {
        std::ranges::copy_if(fitting.features, std::back_inserter(features_),
                             [&](const Feature& feature) { return isAllowed(feature); });
        std::erase_if(places_, [&](Row place) { return labels_[place] == noLabel; });
        if (data_.hasHistory() && data_.timeline) {
            dropUseless();
            dropUnfilled();
            dropRestatedEntities();
        }
    }

    [[nodiscard]] const std::vector<Feature>& features() const { return features_; }

    [[nodiscard]] std::vector<Row> rows() const {
        std::vector<Row> rows(places_.size());
        std::ranges::transform(places_, rows.begin(),
                               [&](Row place) { return fitting_.rows[place]; });
        return rows;
    }

    /// The chosen rows alone, so that the work follows the window and not the whole log.
    [[nodiscard]] Dataset ownData(std::span<const Row> rows) const {
        const auto times = std::make_shared<std::vector<double>>();
        Dataset own;
        own.table = data_.table;
        own.roles = data_.roles;
        own.wording = data_.wording;
        own.labelColumn = data_.labelColumn;
        own.dayLength = data_.dayLength;
        own.features = takeRows(features_, rows);
        own.rows = firstRows(rows.size());
        for (const Row place : places_) {
            own.positives += own.labels.emplace_back(labels_[place]);
            times->push_back(data_.times[fitting_.rows[place]]);
        }
        own.times = *times;
        own.owned.push_back(times);
        own.timeline = data_.timeline;
        return own;
    }

private:
    [[nodiscard]] bool isAllowed(const Feature& feature) const {
        return std::ranges::all_of(
            data_.historyUsedBy(feature), [&](const HistoryFeature* history) {
                return use_.wanted && (!history->usesLabels() ||
                                       (use_.withLabels && fitting_.splitter.testsLaterRows()));
            });
    }

    /// Null unless it is a history feature that the user did not ask for by name.
    [[nodiscard]] const HistoryFeature* onTrial(const Feature& feature) const {
        const RoleChoices& choices = data_.roles.choices;
        return choices.features.empty() && std::ranges::count(choices.keep, feature.spec.name) == 0
                   ? data_.historyBehind(feature)
                   : nullptr;
    }

    void dropUseless() {
        if (!use_.withLabels) {
            return;
        }
        ClassRows sample = sampleClasses(labels_, sampledOfAClass);
        for (std::vector<Row>& side : sample) {
            std::ranges::for_each(side, [&](Row& place) { place = fitting_.rows[place]; });
        }
        std::erase_if(features_, [&](const Feature& feature) {
            throwIfStopped(fitting_.stop);
            return onTrial(feature) != nullptr &&
                   evidenceOfBestCut(feature.numbers, sample) < leastEvidence;
        });
    }

    [[nodiscard]] bool canWait(std::span<const double> history, double days) const {
        constexpr double plentyOfPositives = 200;
        std::array<double, 2> all{};
        std::array<double, 2> lost{};
        for (const Row place : places_) {
            const std::uint8_t side = use_.withLabels ? labels_[place] : 0;
            ++all[side];
            lost[side] += history[place] < days ? 1 : 0;
        }
        // The first labels are worth most of the rows, if plenty stay. A longer window adds less,
        // so it may cost less.
        const bool worthMost =
            days <= data_.plan.history.daysToFirstLabels() && all[1] - lost[1] >= plentyOfPositives;
        const double mostLost = worthMost ? 0.75 : std::min(0.5, 7 / days);
        return lost[0] <= mostLost * all[0] && lost[1] <= mostLost * all[1];
    }

    void dropUnfilled() {
        const auto daysToFill = [&](const Feature& feature) {
            const HistoryFeature* history = onTrial(feature);
            return history == nullptr ? 0 : data_.plan.history.daysToFill(*history);
        };
        const std::vector<double> history = daysOfHistory(data_, fitting_.rows);
        std::vector<double> waits{0};
        std::ranges::transform(features_, std::back_inserter(waits), daysToFill);
        std::ranges::sort(waits, std::greater());
        waits.erase(std::ranges::unique(waits).begin(), waits.end());
        const double wait = *std::ranges::find_if(
            waits, [&](double days) { return days == 0 || canWait(history, days); });
        std::erase_if(features_, [&](const Feature& one) { return daysToFill(one) > wait; });
        std::erase_if(places_, [&](Row place) { return history[place] < wait; });
    }

    /// As a category, an entity becomes its rate of positives in training. Its known labels say the
    /// same more freshly, unless training looks much further back than they do.
    void dropRestatedEntities() {
        const HistoryPlan& plan = data_.plan.history;
        const auto [first, last] =
            std::ranges::minmax(fitting_.rows, {}, [&](Row row) { return data_.times[row]; });
        const double days = data_.timeline->daysWithin({data_.times[first], data_.times[last]});
        std::vector<std::string> restated;
        for (const Feature& feature : features_) {
            if (const HistoryFeature* history = onTrial(feature);
                history != nullptr && history->usesLabels() && days <= 2 * history->hours / 24) {
                restated.push_back(plan.keys[history->key].column);
            }
        }
        std::erase_if(features_, [&](const Feature& feature) {
            return feature.isCategory() && std::ranges::count(restated, feature.spec.column) > 0 &&
                   std::ranges::count(data_.roles.choices.keep, feature.spec.column) == 0;
        });
    }

    const Fitting& fitting_;
    const Dataset& data_;
    HistoryUse use_;
    std::vector<std::uint8_t> labels_; ///< Of the fitting's rows.
    std::vector<Row> places_;          ///< Among them.
    std::vector<Feature> features_;
};

class InTime final : public Recipe {
public:
    InTime(RecipePtr inner, HistoryUse use) : inner_(std::move(inner)), use_(use) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        const bool inOrder = fitting.splitter.testsLaterRows();
        if (!inOrder && !fitting.data().hasHistory()) {
            return inner_->fit(fitting);
        }
        const KnownInTime known(fitting, use_);
        const std::vector<Row> rows = known.rows();
        if (!inOrder) {
            return inner_->fit({fitting.splitter, known.features(), rows, fitting.seed,
                                fitting.forNewData, fitting.stop});
        }
        const Dataset own = known.ownData(rows);
        if ((own.positives == 0 || own.positives == own.rows.size()) && use_.withLabels) {
            throw InputError(
                "When a window's test begins, its training days do not yet show both " +
                own.wording.positives + " and other rows. Lengthen the gap or the training.");
        }
        return inner_->fit({.splitter = Splitter(own, fitting.splitter.rule()),
                            .features = own.features,
                            .rows = own.rows,
                            .seed = fitting.seed,
                            .forNewData = fitting.forNewData,
                            .stop = fitting.stop,
                            .tableRows = rows});
    }

private:
    RecipePtr inner_;
    HistoryUse use_;
};

} // namespace

RecipePtr inTime(RecipePtr inner, HistoryUse use) {
    return std::make_shared<const InTime>(std::move(inner), use);
}

} // namespace fraudlens
