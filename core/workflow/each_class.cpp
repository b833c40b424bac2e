#include "core/workflow/each_class.h"

#include "core/base/format.h"
#include "core/base/random.h"
#include "core/splits/plan_words.h"
#include "core/table/distinct.h"
#include "core/workflow/uses.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

constexpr int usualClassFolds = 5;

/// Each labelled row's place among the classes, of which the rarer come later.
std::vector<std::uint32_t> classOfRows(const Dataset& data) {
    std::vector<std::uint32_t> places(data.table->rowCount);
    for (std::uint32_t place = 1; place < data.roles.classes.size(); ++place) {
        const auto labels =
            labelsOf(data.table->columns[*data.roles.label], {data.roles.classes[place].value});
        for (const Row row : data.rows) {
            places[row] = labels[row] == 1 ? place : places[row];
        }
    }
    return places;
}

/// Deals the groups, or the copies of a record, in turn within each class. A unit goes by its
/// rarest.
std::vector<Split> dealByClass(const Dataset& data, std::span<const std::uint32_t> classOf,
                               const Validation& validation) {
    const bool holdOut = validation.protocol == Protocol::HoldOut;
    const std::vector<Row> own = firstRows(classOf.size());
    const std::span<const std::uint32_t> unitOf =
        validation.splitCopies && data.groups.empty() ? own : data.units();
    std::vector<std::uint32_t> classOfUnit(classOf.size(), missingCode);
    for (const Row row : data.rows) {
        std::uint32_t& rarest = classOfUnit[unitOf[row]];
        rarest = rarest == missingCode ? classOf[row] : std::max(rarest, classOf[row]);
    }
    std::vector<Row> units = own;
    std::erase_if(units, [&](Row unit) { return classOfUnit[unit] == missingCode; });
    const auto pool = std::make_shared<const std::vector<Row>>(data.rows);
    std::vector<Split> splits;
    for (std::uint32_t repeat = 0; std::cmp_less(repeat, holdOut ? 1 : validation.repeats);
         ++repeat) {
        Random(deriveSeed(validation.seed, repeat)).shuffle(units);
        std::ranges::stable_sort(units, {}, [&](Row unit) { return classOfUnit[unit]; });
        std::vector<std::size_t> foldOf(classOf.size());
        for (std::size_t place = 0; place < units.size(); ++place) {
            const bool tested = std::floor((place + 1) * validation.testShare) >
                                std::floor(place * validation.testShare);
            foldOf[units[place]] = holdOut ? (tested ? 0 : 1) : place % validation.folds;
        }
        for (std::uint32_t fold = 0; std::cmp_less(fold, holdOut ? 1 : validation.folds); ++fold) {
            Split& split = splits.emplace_back(Split{.repeat = repeat, .fold = fold, .pool = pool});
            std::ranges::copy_if(data.rows, std::back_inserter(split.test),
                                 [&](Row row) { return foldOf[unitOf[row]] == fold; });
        }
    }
    return splits;
}

SplitPlan sharedPlan(const Dataset& data, std::span<const std::uint32_t> classOf,
                     Validation validation, const std::stop_token& stop) {
    if (validation.protocol == Protocol::Automatic &&
        settleRule(data, validation).validation.protocol == Protocol::Folds) {
        validation = {.protocol = Protocol::Folds,
                      .folds = usualClassFolds,
                      .repeats = 1,
                      .seed = validation.seed};
    }
    SplitPlan plan = makePlan(data, validation, InnerSplits::Skip, stop);
    if (validation.protocol == Protocol::Folds || validation.protocol == Protocol::HoldOut) {
        plan.splits = dealByClass(data, classOf, validation);
    }
    return plan;
}

/// Null if some split lacks the class.
std::shared_ptr<const SplitPlan> planOfClass(SplitPlan plan, const Dataset& data) {
    for (Split& split : plan.splits) {
        const Split counted = makeSplit(data, split.pool, split.test);
        split.trainRows = counted.trainRows;
        split.trainPositives = counted.trainPositives;
        split.testPositives = counted.testPositives;
        if (!split.holdsOfEachClass(1)) {
            return nullptr;
        }
    }
    return std::make_shared<const SplitPlan>(std::move(plan));
}

OpenData againstTheCommonest(const OpenData& open, std::span<const Entry> entries,
                             const std::stop_token& stop) {
    if (open.roles.classes.size() < 2) {
        requireLabels(open.table(), open.roles);
        throw InputError(open.table().name + ": the label has only one class.");
    }
    DataChoices source = open.source;
    source.roles.label = open.table().columns[*open.roles.label].name;
    source.roles.positive.reset();
    source.roles.unlabelled = open.roles.labelRule.unlabelled;
    source.roles.negative = open.roles.classes.front().value;
    return assignRoles(open.wholeTable(), source, entries, stop);
}

} // namespace

double EachClass::meanAveragePrecision(std::size_t entry) const {
    double sum = 0;
    for (const OneClass& one : classes) {
        sum += areaSpreads(*one.plan, one.results[entry]).averagePrecision.mean;
    }
    return sum / classes.size();
}

EachClass compareEachClass(const OpenData& open, const Validation& validation,
                           std::span<const Entry> entries, const Progress& progress,
                           const std::stop_token& stop) {
    const OpenData base = againstTheCommonest(open, entries, stop);
    const std::vector<LabelClass>& classes = base.roles.classes;
    const std::vector<std::uint32_t> classOf = classOfRows(*base.data);
    const SplitPlan plan = sharedPlan(*base.data, classOf, validation, stop);
    EachClass all{{entries.begin(), entries.end()},
                  planPhrase(plan.summary, base.data->wording),
                  base.data->wording};
    std::vector<std::uint32_t> validatedAs(classes.size(), missingCode);
    // For each entry and row: the highest probability so far, and whose it is.
    std::vector highest(entries.size(), std::vector(classOf.size(), std::pair(-1.0, missingCode)));
    for (std::size_t place = 0; place < classes.size(); ++place) {
        Roles roles = base.data->allRows().roles;
        roles.positive = classes[place].value;
        roles.labelRule = {.value = classes[place].value,
                           .unlabelled = base.roles.labelRule.unlabelled};
        const Dataset data = makeDataset(base.wholeTable(), roles, stop, {}, base.source.where);
        EachClass::OneClass one{classes[place], planOfClass(plan, data)};
        if (!one.plan) {
            all.tooSmall.push_back(classes[place]);
            continue;
        }
        one.results = evaluate(
            data, *one.plan, entries,
            [&](const RunEvent& event) {
                report(progress,
                       (place + static_cast<double>(event.progress.done) / event.progress.total) /
                           classes.size());
            },
            stop);
        requireNoFailure(one.results);
        validatedAs[place] = static_cast<std::uint32_t>(all.classes.size());
        for (std::size_t entry = 0; entry < entries.size(); ++entry) {
            const TestedRows tested = testedRows(data, *one.plan, one.results[entry]);
            one.curves.push_back(tested.curve.corners());
            for (const ScoredRow& row : tested.ranked) {
                auto& best = highest[entry][row.row];
                best = row.score > best.first ? std::pair(row.score, validatedAs[place]) : best;
            }
        }
        all.classes.push_back(std::move(one));
    }
    if (all.classes.empty()) {
        throw InputError(
            fmt::format("{}: no class has rows enough for {}.", open.table().name, all.validation));
    }
    for (const auto& ofRows : highest) {
        auto& counts = all.takenFor.emplace_back(all.classes.size(),
                                                 std::vector<std::size_t>(all.classes.size()));
        for (const Row row : base.data->rows) {
            if (validatedAs[classOf[row]] != missingCode && ofRows[row].second != missingCode) {
                ++counts[validatedAs[classOf[row]]][ofRows[row].second];
            }
        }
    }
    return all;
}

} // namespace fraudlens
