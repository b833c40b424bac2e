#include "core/fitting/in_time.h"

#include "core/base/error.h"
#include "core/fitting/best_of.h"
#include "core/fitting/encode.h"
#include "core/fitting/feature_subsets.h"
#include "core/fitting/inner_trials.h"
#include "core/splits/newest_windows.h"

#include <algorithm>
#include <cmath>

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

/// Says which rows the choices around it have left to learn from.
class TellingRows final : public Recipe {
public:
    TellingRows(RecipePtr inner, RowsListener listener)
        : inner_(std::move(inner)), listener_(std::move(listener)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        std::vector<Row> rows(fitting.rows.begin(), fitting.rows.end());
        if (!fitting.tableRows.empty()) {
            std::ranges::transform(rows, rows.begin(),
                                   [&](Row row) { return fitting.tableRows[row]; });
        }
        listener_(rows);
        return inner_->fit(fitting);
    }

private:
    RecipePtr inner_;
    RowsListener listener_;
};

std::vector<Variant> lengthsOfPast() {
    std::vector<Variant> variants{std::identity()};
    for (const double share : {0.5, 0.25}) {
        variants.emplace_back([share](RecipePtr inner) {
            return std::make_shared<const OnNewestDays>(std::move(inner), share);
        });
    }
    return variants;
}

/// How many days of the log lie unbroken before the middle one of some rows.
double usualDaysOfHistory(const Dataset& data, std::span<const Row> rows) {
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
    const auto middle = days.begin() + std::ssize(days) / 2;
    std::ranges::nth_element(days, middle);
    return days.empty() ? 0 : *middle;
}

/// The history features that a fit may do without.
struct OptionalHistory {
    FeatureNames all;
    FeatureNames unfilled; ///< Their windows have not filled for most of the rows.
    /// The categories of the entities whose known labels are among them. As a category an entity
    /// becomes its rate of positives in training, which says the same less freshly.
    FeatureNames restated;
    /// Whether the rows go further back than any window, so that those categories know more.
    bool rowsReachFurther = false;
};

/// The rows whose labels are in when the fit is made, and the features that it may use.
class KnownInTime {
public:
    KnownInTime(const Fitting& fitting, HistoryUse use)
        : fitting_(fitting), data_(fitting.data()), use_(use) {
        for (const Feature& feature : fitting.features) {
            if (isAllowed(feature)) {
                (feature.spec.spare ? spares_ : features_).push_back(feature);
            }
        }
        if (features_.empty()) {
            features_.swap(spares_);
        }
        std::ranges::copy_if(fitting.rows, std::back_inserter(rows_),
                             [&](Row row) { return labelOf(row) != noLabel; });
    }

    [[nodiscard]] std::span<const Feature> features() const { return features_; }
    [[nodiscard]] std::span<const Feature> spares() const { return spares_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }

    /// These rows alone, so that the work follows the window and not the whole log.
    [[nodiscard]] Dataset ownData() const {
        const auto times = std::make_shared<std::vector<double>>();
        Dataset own;
        own.table = data_.table;
        own.roles = data_.roles;
        own.wording = data_.wording;
        own.labelColumn = data_.labelColumn;
        own.dayLength = data_.dayLength;
        own.features = takeRows(features_, rows_);
        own.rows = firstRows(rows_.size());
        for (const Row row : rows_) {
            own.positives += own.labels.emplace_back(labelOf(row));
            times->push_back(data_.times[row]);
        }
        own.times = *times;
        own.owned.push_back(times);
        own.timeline = data_.timeline;
        return own;
    }

    [[nodiscard]] OptionalHistory optionalHistory() const {
        OptionalHistory optional;
        if (!data_.hasHistory() || !data_.timeline) {
            return optional;
        }
        const double days = usualDaysOfHistory(data_, rows_);
        FeatureNames labelled;
        for (const Feature& feature : features_) {
            if (const HistoryFeature* history = onTrial(feature)) {
                if (history->usesLabels()) {
                    labelled.insert(data_.plan.history.keys[history->key].column);
                }
                optional.all.insert(history->name);
                if (data_.plan.history.daysToFill(*history) > days) {
                    optional.unfilled.insert(history->name);
                }
            }
        }
        for (const Feature& feature : features_) {
            if (feature.isCategory() && labelled.contains(feature.spec.column) &&
                std::ranges::count(data_.roles.choices.keep, feature.spec.column) == 0) {
                optional.restated.insert(feature.spec.name);
            }
        }
        if (!optional.restated.empty() && !rows_.empty()) {
            const auto [first, last] =
                std::ranges::minmax(rows_, {}, [&](Row row) { return data_.times[row]; });
            optional.rowsReachFurther =
                data_.timeline->daysWithin({data_.times[first], data_.times[last]}) >
                data_.plan.history.reach();
        }
        if (optional.unfilled.size() == features_.size()) {
            optional.unfilled.clear();
        }
        return optional;
    }

private:
    [[nodiscard]] std::uint8_t labelOf(Row row) const {
        return data_.labelAsOf(row, fitting_.asOf);
    }

    [[nodiscard]] bool isAllowed(const Feature& feature) const {
        return !data_.hasHistory() ||
               std::ranges::all_of(
                   data_.historyUsedBy(feature), [&](const HistoryFeature* history) {
                       return use_.wanted &&
                              (!history->usesLabels() ||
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

    const Fitting& fitting_;
    const Dataset& data_;
    HistoryUse use_;
    std::vector<Row> rows_;
    std::vector<Feature> features_;
    std::vector<Feature> spares_;
};

class InTime final : public Recipe {
public:
    InTime(RecipePtr inner, HistoryUse use) : inner_(std::move(inner)), use_(use) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        const KnownInTime known(fitting, use_);
        if (!fitting.splitter.testsLaterRows()) {
            Fitting allowed = fitting.withFeatures(known.features());
            allowed.rows = known.rows();
            allowed.spares = known.spares();
            return chooseAndFit(allowed, known, fitting.onTrainingRows);
        }
        const Dataset own = known.ownData();
        if ((own.positives == 0 || own.positives == own.rows.size()) && use_.withLabels) {
            throw InputError(
                "When a window's test begins, its training days do not yet show both " +
                own.wording.positives + " and other rows. Lengthen the gap or the training.");
        }
        const std::vector<Feature> spares = takeRows(known.spares(), known.rows());
        return chooseAndFit({.splitter = Splitter(own, fitting.splitter.rule()),
                             .features = own.features,
                             .rows = own.rows,
                             .seed = fitting.seed,
                             .forNewData = fitting.forNewData,
                             .stop = fitting.stop,
                             .tableRows = known.rows(),
                             .spares = spares},
                            known, fitting.onTrainingRows);
    }

private:
    [[nodiscard]] PredictorPtr chooseAndFit(const Fitting& fitting, const KnownInTime& known,
                                            const RowsListener& listener) const {
        RecipePtr recipe =
            listener ? std::make_shared<const TellingRows>(inner_, listener) : inner_;
        const OptionalHistory history = known.optionalHistory();
        if (!use_.withLabels) {
            return withoutFeatures(recipe, history.unfilled)->fit(fitting);
        }
        const bool chooses = !isPlenty(classesAmong(fitting.data(), fitting.rows));
        if (chooses && fitting.splitter.testsLaterRows() && fitting.splitter.rule().byDefault) {
            recipe = bestOf(lengthsOfPast(), recipe);
        }
        if (history.all.empty()) {
            return recipe->fit(fitting);
        }
        if (!chooses) {
            return withoutFeatures(recipe, history.restated)->fit(fitting);
        }
        std::vector<Variant> variants;
        const auto offerWithout = [&](const FeatureNames& names) {
            if (names.size() < fitting.features.size()) {
                variants.emplace_back(
                    [names](RecipePtr inner) { return withoutFeatures(std::move(inner), names); });
            }
        };
        offerWithout(history.all);
        // On real logs history helps far more often than it harms, so it is taken where nothing can
        // be tried.
        const std::size_t usual = variants.size();
        offerWithout(history.restated);
        if (!history.unfilled.empty() && history.unfilled != history.all) {
            offerWithout(history.unfilled);
        }
        if (history.rowsReachFurther) {
            offerWithout({});
        }
        return bestOf(variants, recipe, usual)->fit(fitting);
    }

    RecipePtr inner_;
    HistoryUse use_;
};

} // namespace

RecipePtr inTime(RecipePtr inner, HistoryUse use) {
    return std::make_shared<const InTime>(std::move(inner), use);
}

} // namespace fraudlens
