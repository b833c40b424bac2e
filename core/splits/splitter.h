#pragma once

#include "core/splits/split_method.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// Makes the automatic choices. It is quick, and refuses nothing that was not stated.
[[nodiscard]] SplitRule settleRule(const Dataset& data, const Validation& asked);

/// The cross-validation splitter. Splits any set of rows by the run's rule, and names the rows of
/// the final fit. Outer folds, whatever a fit holds out for itself and the saved model all ask it,
/// so they cannot disagree.
class Splitter {
public:
    /// `data` must outlive it.
    Splitter(const Dataset& data, const SplitRule& rule) : data_(data), rule_(rule) {}

    [[nodiscard]] const Dataset& data() const { return data_; }
    [[nodiscard]] const SplitRule& rule() const { return rule_; }

    /// The reported splits, by repeat and fold. Refuses, naming the cause, what the data cannot
    /// fill.
    [[nodiscard]] std::vector<Split> outerSplits(const std::stop_token& stop = {}) const;
    /// The most folds that can each hold both classes.
    [[nodiscard]] std::size_t mostFolds() const;

    /// For cross-fitting an encoding: splits that test each of `rows` at most once. A side may lack
    /// a class.
    [[nodiscard]] std::vector<Split> encodingSplits(std::vector<Row> rows,
                                                    std::uint64_t seed) const;

    /// One split of `rows` with both classes on each side, if there is one.
    [[nodiscard]] std::optional<Split> holdOut(std::vector<Row> rows, double testShare,
                                               std::uint64_t seed) const;
    /// The same for a quarter of the rows, as a list.
    [[nodiscard]] std::vector<Split> heldOutQuarter(std::vector<Row> rows,
                                                    std::uint64_t seed) const;

    /// Splits of `rows` whose scores can choose a threshold or a setting for the model fitted on
    /// all of them.
    [[nodiscard]] std::vector<Split> choosingSplits(std::vector<Row> rows, std::uint64_t seed,
                                                    std::size_t most = 5) const;

    /// By time, the days of the next window's training: they end at the newest label that is in.
    [[nodiscard]] std::optional<TimeSpan> finalSpan() const;
    [[nodiscard]] std::vector<Row> finalRows() const;

    /// The labelled rows, less those that the default leaves out as their labels are not in yet.
    [[nodiscard]] std::vector<Row> usableRows() const;

    /// See SplitMethod.
    [[nodiscard]] bool testsLaterRows() const { return rule_.method().testsLaterRows(); }

private:
    const Dataset& data_;
    SplitRule rule_;
};

/// For a fit that nothing validates, on every labelled row.
[[nodiscard]] inline Splitter allRowsSplitter(const Dataset& data, std::uint64_t seed) {
    return {data, {.validation = {.protocol = Protocol::Folds, .seed = seed}}};
}

} // namespace fraudlens
