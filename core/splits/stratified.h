#pragma once

#include "core/splits/split.h"

namespace fraudlens {

/// Deals rows into parts with like shares of positives. A group, or the copies of a record, is
/// dealt as one unit.
class Stratifier {
public:
    Stratifier(const Dataset& data, std::vector<Row> rows, bool splitCopies);

    /// The most folds that can each hold both classes.
    [[nodiscard]] std::size_t mostFolds() const;

    /// A side of these splits may lack a class.
    [[nodiscard]] std::vector<Split> folds(std::size_t count, std::uint64_t seed) const;
    [[nodiscard]] Split holdOut(double testShare, std::uint64_t seed) const;

    /// Each throws the InputError that names the cause.
    void requireParts(std::size_t count, const std::string& purpose) const;
    void requireBothClasses(std::span<const Split> splits) const;

private:
    /// Its negatives and its positives.
    using Unit = std::array<std::uint32_t, 2>;

    [[nodiscard]] std::size_t unitsWith(std::size_t label) const;
    [[nodiscard]] std::vector<std::vector<Row>> deal(std::span<const double> shares,
                                                     std::uint64_t seed) const;

    const Dataset& data_;
    std::shared_ptr<const std::vector<Row>> rows_;
    std::vector<std::uint32_t> unitOfRow_; ///< In the order of `rows_`.
    std::vector<Unit> units_;
};

} // namespace fraudlens
