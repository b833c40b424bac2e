#pragma once

#include "core/features/dataset.h"

#include <stop_token>

namespace fraudlens {

enum class Protocol { Automatic, Folds, HoldOut, GivenFolds, ByTime };

struct WindowDays {
    double train = 7;
    double gap = 7;
    double test = 7;

    bool operator==(const WindowDays&) const = default;
};

inline constexpr int mostSplits = 1000;

/// How the user asks for models to be tested.
struct Validation {
    Protocol protocol = Protocol::Automatic;
    int folds = 10;
    int repeats = 3;
    bool splitCopies = false; ///< The published protocol: copies of a record may part.
    double testShare = 0.25;
    std::optional<WindowDays> days; ///< A week each, or as long as the positives need.
    std::optional<double> start;    ///< In the unit of the time column.
    std::optional<int> windows;
    bool dropKnownGroups = false;
    std::uint64_t seed = 1;

    bool operator==(const Validation&) const = default;
};

/// In the unit of the time column. Each part includes its start and excludes its end.
struct TimeWindow {
    double trainStart = 0;
    double trainEnd = 0;
    double testStart = 0;
    double testEnd = 0;
};

struct Split {
    std::uint32_t repeat = 0;
    std::uint32_t fold = 0;
    /// From 1 for a part of the inner validation of `fold`'s training rows.
    std::uint32_t innerPart = 0;
    /// Ascending. The training rows are those of the pool that are not tested.
    std::shared_ptr<const std::vector<Row>> pool;
    std::vector<Row> test;
    std::size_t trainRows = 0;
    std::size_t trainPositives = 0;
    std::size_t testPositives = 0;
    std::optional<TimeWindow> window;

    [[nodiscard]] std::vector<Row> train() const;
    [[nodiscard]] bool holdsOfEachClass(std::size_t least) const;
};

[[nodiscard]] Split makeSplit(const Dataset& data, std::shared_ptr<const std::vector<Row>> pool,
                              std::vector<Row> test);

/// The splits that every model of a comparison sees.
struct SplitPlan {
    Validation validation;   ///< With the automatic choices made.
    std::string description; ///< "10-fold cross-validation, repeated 3 times".
    std::string reason;      ///< Why, when the choice was automatic.
    /// The reported splits by repeat and fold, then the inner ones.
    std::vector<Split> splits;
    std::size_t reportedCount = 0;

    [[nodiscard]] std::span<const Split> reported() const {
        return std::span(splits).first(reportedCount);
    }
    /// Its index is the fold's number.
    [[nodiscard]] std::span<const Split> firstRepeat() const;
};

/// Inner splits serve only the checked figures, so a run that reports none can skip them.
enum class InnerSplits { Skip, Make };

/// Refuses, naming the cause, what the data cannot fill.
[[nodiscard]] SplitPlan makePlan(const Dataset& data, const Validation& validation,
                                 InnerSplits inner = InnerSplits::Make,
                                 const std::stop_token& stop = {});

/// Whether a row that an earlier window tested may choose the threshold for `window`.
[[nodiscard]] inline bool labelledInTimeFor(const TimeWindow& window, double time) {
    return time < window.trainEnd;
}

} // namespace fraudlens
