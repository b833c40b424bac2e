// The protocols that take no heed of time.

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/splits/splitter.h"
#include "core/splits/stratified.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace fraudlens {
namespace {

Stratifier stratifierOf(const Splitter& splitter, std::vector<Row> rows) {
    return {splitter.data(), std::move(rows), splitter.rule().validation.splitCopies};
}

std::optional<Split> ifBothClasses(Split split) {
    return split.holdsOfEachClass(1) ? std::optional(std::move(split)) : std::nullopt;
}

class StratifiedFolds : public SplitMethod {
public:
    [[nodiscard]] std::vector<Split> outerSplits(const Splitter& splitter,
                                                 const std::stop_token& stop) const override {
        const Validation& validation = splitter.rule().validation;
        const Stratifier stratifier = stratifierOf(splitter, splitter.usableRows());
        const auto folds = static_cast<std::size_t>(validation.folds);
        stratifier.requireParts(folds, fmt::format("{} folds", folds));
        std::vector<Split> splits;
        for (std::uint32_t repeat = 0; std::cmp_less(repeat, validation.repeats); ++repeat) {
            throwIfStopped(stop);
            for (Split& split : stratifier.folds(folds, deriveSeed(validation.seed, repeat))) {
                split.repeat = repeat;
                splits.push_back(std::move(split));
            }
        }
        stratifier.requireBothClasses(splits);
        return splits;
    }

    [[nodiscard]] std::vector<Split> encodingSplits(const Splitter& splitter, std::vector<Row> rows,
                                                    std::uint64_t seed) const override {
        constexpr std::size_t folds = 5;
        return innerFolds(splitter, std::move(rows), folds, seed);
    }

    [[nodiscard]] std::optional<Split> holdOut(const Splitter& splitter, std::vector<Row> rows,
                                               double testShare,
                                               std::uint64_t seed) const override {
        return ifBothClasses(stratifierOf(splitter, std::move(rows)).holdOut(testShare, seed));
    }

    [[nodiscard]] std::vector<Split> choosingSplits(const Splitter& splitter, std::vector<Row> rows,
                                                    std::uint64_t seed,
                                                    std::size_t most) const override {
        if (most == 1) {
            return splitter.heldOutQuarter(std::move(rows), seed);
        }
        std::vector<Split> splits = innerFolds(splitter, std::move(rows), most, seed);
        std::erase_if(splits, [](const Split& split) { return !split.holdsOfEachClass(1); });
        return splits;
    }

    [[nodiscard]] std::optional<TimeSpan> finalSpan(const Splitter&) const override {
        return std::nullopt;
    }
    [[nodiscard]] bool testsLaterRows() const override { return false; }
    [[nodiscard]] bool dealsRows() const override { return true; }

protected:
    /// Up to `count` splits that test each of `rows` once. A side may lack a class.
    [[nodiscard]] virtual std::vector<Split> innerFolds(const Splitter& splitter,
                                                        std::vector<Row> rows, std::size_t count,
                                                        std::uint64_t seed) const {
        const Stratifier stratifier = stratifierOf(splitter, std::move(rows));
        return stratifier.folds(std::clamp<std::size_t>(stratifier.mostFolds(), 2, count), seed);
    }
};

class StratifiedHoldOut final : public StratifiedFolds {
public:
    [[nodiscard]] std::vector<Split> outerSplits(const Splitter& splitter,
                                                 const std::stop_token&) const override {
        const Validation& validation = splitter.rule().validation;
        const Stratifier stratifier = stratifierOf(splitter, splitter.usableRows());
        stratifier.requireParts(2, "a hold-out");
        std::vector splits{
            stratifier.holdOut(validation.testShare, deriveSeed(validation.seed, "hold-out"))};
        stratifier.requireBothClasses(splits);
        return splits;
    }
};

/// One split for each given fold among `rows`; past `most`, several folds share one.
std::vector<Split> splitByGivenFolds(const Dataset& data, std::vector<Row> rows, std::size_t most) {
    std::map<std::uint32_t, std::size_t> places;
    for (const Row row : rows) {
        places.try_emplace(data.givenFolds[row]);
    }
    std::size_t next = 0;
    for (auto& [fold, place] : places) {
        place = next++ % most;
    }
    std::vector<std::vector<Row>> tests(std::min(most, places.size()));
    for (const Row row : rows) {
        tests[places[data.givenFolds[row]]].push_back(row);
    }
    const auto pool = std::make_shared<const std::vector<Row>>(std::move(rows));
    std::vector<Split> splits;
    for (std::vector<Row>& test : tests) {
        splits.push_back(makeSplit(data, pool, std::move(test)));
        splits.back().fold = static_cast<std::uint32_t>(splits.size() - 1);
    }
    return splits;
}

std::vector<Split> givenFoldSplits(const Dataset& data) {
    if (data.givenFolds.empty()) {
        throw InputError("Given folds need a column that names each row's fold.");
    }
    const std::size_t count = std::ranges::max(data.givenFolds) + 1;
    if (count < 2 || count > mostSplits) {
        throw InputError(fmt::format("The fold column of {} has {}. It needs from 2 to {}.",
                                     data.table->name, formatCount(count, "value", "values"),
                                     formatCount(mostSplits)));
    }
    std::vector<Split> splits = splitByGivenFolds(data, data.rows, count);
    for (const Split& split : splits) {
        if (!split.holdsOfEachClass(1)) {
            throw InputError(fmt::format("In {}, the given fold that starts at row {} (counting "
                                         "from 1) leaves only one class to test or to "
                                         "train on. Every fold needs both classes.",
                                         data.table->name, split.test.front() + 1));
        }
    }
    return splits;
}

class GivenFolds final : public StratifiedFolds {
public:
    [[nodiscard]] std::vector<Split> outerSplits(const Splitter& splitter,
                                                 const std::stop_token&) const override {
        return givenFoldSplits(splitter.data());
    }

    [[nodiscard]] std::optional<Split> holdOut(const Splitter& splitter, std::vector<Row> rows,
                                               double testShare,
                                               std::uint64_t seed) const override {
        const std::size_t count = std::max(2L, std::lround(1 / testShare));
        return ifBothClasses(innerFolds(splitter, std::move(rows), count, seed).back());
    }

    [[nodiscard]] bool dealsRows() const override { return false; }

protected:
    [[nodiscard]] std::vector<Split> innerFolds(const Splitter& splitter, std::vector<Row> rows,
                                                std::size_t count,
                                                std::uint64_t seed) const override {
        if (std::vector<Split> given = splitByGivenFolds(splitter.data(), rows, count);
            given.size() > 1) {
            return given;
        }
        return StratifiedFolds::innerFolds(splitter, std::move(rows), count, seed);
    }
};

} // namespace

const SplitMethod& stratifiedFolds() {
    static const StratifiedFolds method;
    return method;
}

const SplitMethod& stratifiedHoldOut() {
    static const StratifiedHoldOut method;
    return method;
}

const SplitMethod& givenFolds() {
    static const GivenFolds method;
    return method;
}

} // namespace fraudlens
