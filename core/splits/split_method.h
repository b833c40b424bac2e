#pragma once

#include "core/splits/split.h"

#include <stop_token>

namespace fraudlens {

class Splitter;

/// All in which the protocols of validation differ. It holds no state; Splitter says what each of
/// the functions that it passes on promises.
class SplitMethod {
public:
    virtual ~SplitMethod() = default;

    [[nodiscard]] virtual std::vector<Split> outerSplits(const Splitter& splitter,
                                                         const std::stop_token& stop) const = 0;
    [[nodiscard]] virtual std::vector<Split>
    encodingSplits(const Splitter& splitter, std::vector<Row> rows, std::uint64_t seed) const = 0;
    [[nodiscard]] virtual std::optional<Split> holdOut(const Splitter& splitter,
                                                       std::vector<Row> rows, double testShare,
                                                       std::uint64_t seed) const = 0;
    [[nodiscard]] virtual std::vector<Split> choosingSplits(const Splitter& splitter,
                                                            std::vector<Row> rows,
                                                            std::uint64_t seed,
                                                            std::size_t most) const = 0;
    [[nodiscard]] virtual std::optional<TimeSpan> finalSpan(const Splitter& splitter) const = 0;

    /// Whether every test row is later than the rows that its model learned from. Only then may
    /// features be made from labels.
    [[nodiscard]] virtual bool testsLaterRows() const = 0;

    /// Whether it deals the rows out itself, and so keeps each group in one fold.
    [[nodiscard]] virtual bool dealsRows() const = 0;
};

[[nodiscard]] const SplitMethod& stratifiedFolds();
[[nodiscard]] const SplitMethod& stratifiedHoldOut();
[[nodiscard]] const SplitMethod& givenFolds();
/// Walk-forward validation, with a gap for labels to arrive.
[[nodiscard]] const SplitMethod& forwardWindows();

} // namespace fraudlens
