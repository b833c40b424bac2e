#include "core/fitting/in_time.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/encode.h"
#include "core/fitting/feature_subsets.h"
#include "core/fitting/past_choice.h"
#include "core/splits/newest_windows.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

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

/// Whether each window trains on all that the one before it did, and more.
bool hasGrowingPast(const Splitter& splitter) {
    return splitter.testsLaterRows() && splitter.rule().byDefault;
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
        for (const Row row : fitting.rows) {
            if (const std::uint8_t label = data_.labelAsOf(row, fitting.asOf); label != noLabel) {
                rows_.push_back(row);
                labels_.push_back(label);
            }
        }
    }

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::span<const std::uint8_t> labels() const { return labels_; }

    [[nodiscard]] std::array<std::size_t, 2> classes() const {
        const auto positives = static_cast<std::size_t>(std::ranges::count(labels_, 1));
        return {labels_.size() - positives, positives};
    }

    /// Stands for the rows, their labels and the features, within one dataset.
    [[nodiscard]] std::uint64_t fingerprint() const {
        std::uint64_t hash = 0;
        for (std::size_t place = 0; place < rows_.size(); ++place) {
            hash = deriveSeed(hash, std::uint64_t{rows_[place]} << 1U | labels_[place]);
        }
        for (const Feature& feature : features_) {
            hash = deriveSeed(mixBits(hash), feature.spec.name);
        }
        return hash;
    }

    /// Calls `work` with a fitting that holds only what is known.
    template <class Work>
    [[nodiscard]] auto withFitting(const Work& work) const {
        if (!fitting_.splitter.testsLaterRows()) {
            Fitting allowed = fitting_.withFeatures(features_);
            allowed.rows = rows_;
            allowed.spares = spares_;
            return work(allowed);
        }
        const Dataset own = ownData();
        const std::vector<Feature> spares = takeRows(spares_, rows_);
        const Splitter splitter(own, fitting_.splitter.rule());
        return work(Fitting{.splitter = splitter,
                            .features = own.features,
                            .rows = own.rows,
                            .seed = fitting_.seed,
                            .forNewData = fitting_.forNewData,
                            .stop = fitting_.stop,
                            .tableRows = rows_,
                            .spares = spares,
                            .shared = fitting_.shared,
                            .seedOfModel = fitting_.seedOfModel});
    }

    [[nodiscard]] PastOptions pastOptions() const {
        const OptionalHistory history = optionalHistory();
        PastOptions options{.mayShorten = hasGrowingPast(fitting_.splitter)};
        if (!history.all.empty() && history.all.size() < features_.size()) {
            options.without.push_back(history.all);
        }
        // On real logs history helps far more often than it harms, so it is taken where nothing can
        // be tried.
        options.unjudged = options.without.size();
        options.without.push_back(history.restated);
        if (!history.unfilled.empty() && history.unfilled != history.all) {
            options.without.push_back(history.unfilled);
        }
        if (history.rowsReachFurther) {
            options.without.emplace_back();
        }
        return options;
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
        own.labels = labels_;
        own.positives = classes()[1];
        for (const Row row : rows_) {
            times->push_back(data_.times[row]);
        }
        own.times = *times;
        own.owned.push_back(times);
        own.timeline = data_.timeline;
        return own;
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
    std::vector<std::uint8_t> labels_;
    std::vector<Feature> features_;
    std::vector<Feature> spares_;
};

class InTime final : public Recipe {
public:
    InTime(RecipePtr inner, HistoryUse use) : inner_(std::move(inner)), use_(use) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        const KnownInTime known(fitting, use_);
        if (fitting.splitter.testsLaterRows() && use_.withLabels &&
            std::ranges::min(known.classes()) == 0) {
            throw InputError(
                "At the start of one test window, the known labels do not yet include both " +
                fitting.data().wording.positives +
                " and other rows. Lengthen the gap or the training.");
        }
        const RecipePtr recipe =
            choiceFor(fitting, known)
                .around(fitting.onTrainingRows
                            ? std::make_shared<const TellingRows>(inner_, fitting.onTrainingRows)
                            : inner_);
        return known.withFitting([&](const Fitting& own) { return recipe->fit(own); });
    }

private:
    /// It depends on some of the fit's own rows alone, and not on its model or its window. So fits
    /// can share it, and none learns from another's rows.
    [[nodiscard]] PastChoice choiceFor(const Fitting& fitting, const KnownInTime& known) const {
        if (!use_.withLabels) {
            return {known.optionalHistory().unfilled};
        }
        if (isPlenty(known.classes())) {
            return {known.optionalHistory().restated};
        }
        Fitting choosing = fitting;
        choosing.seed = deriveSeed(fitting.splitter.rule().validation.seed, "past");
        std::vector<Row> earlier;
        if (hasGrowingPast(fitting.splitter)) {
            earlier = rowsAtLastChoice(fitting.data(), known.rows(), known.labels());
            choosing.rows = earlier;
        }
        const KnownInTime knownThen(choosing, use_);
        const PastOptions options = knownThen.pastOptions();
        if (options.without.size() == 1 && !options.mayShorten) {
            return {options.without.front()};
        }
        const auto choose = [&] {
            return knownThen.withFitting(
                [&](const Fitting& own) { return choosePast(own, options); });
        };
        return fitting.shared != nullptr
                   ? fitting.shared->get<PastChoice>(knownThen.fingerprint(), choose)
                   : choose();
    }

    RecipePtr inner_;
    HistoryUse use_;
};

} // namespace

RecipePtr inTime(RecipePtr inner, HistoryUse use) {
    return std::make_shared<const InTime>(std::move(inner), use);
}

} // namespace fraudlens
