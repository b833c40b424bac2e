#include "core/splits/stratified.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fraudlens {
Stratifier::Stratifier(const Dataset& data, std::vector<Row> rows, bool splitCopies)
    : data_(data), rows_(std::make_shared<const std::vector<Row>>(std::move(rows))) {
    // Copies have the same group, so groups keep them together too.
    const auto ownerOf = [&](Row row) {
        return splitCopies && data_.groups.empty() ? row : data_.units()[row];
    };
    std::vector<std::uint32_t> unitOfOwner(data_.labels.size(), missingCode);
    unitOfRow_.reserve(rows_->size());
    for (const Row row : *rows_) {
        std::uint32_t& unit = unitOfOwner[ownerOf(row)];
        if (unit == missingCode) {
            unit = static_cast<std::uint32_t>(units_.size());
            units_.emplace_back();
        }
        unitOfRow_.push_back(unit);
        ++units_[unit][data_.labels[row]];
    }
}

std::size_t Stratifier::unitsWith(std::size_t label) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(units_, [&](const Unit& unit) { return unit[label] > 0; }));
}

std::size_t Stratifier::mostFolds() const {
    return std::min(unitsWith(0), unitsWith(1));
}

void Stratifier::requireParts(std::size_t count, const std::string& purpose) const {
    const std::size_t most = mostFolds();
    if (count <= most) {
        return;
    }
    const std::size_t scarce = unitsWith(1) == most ? 1 : 0;
    std::size_t rows = 0;
    for (const Unit& unit : units_) {
        rows += unit[scarce];
    }
    const Wording& words = data_.wording;
    std::string cause = scarce == 1 ? formatCount(rows, words.positive, words.positives)
                                    : formatCount(rows, "row", "rows") + " of the other class";
    if (rows > most) {
        cause += fmt::format(" (in {} once {} stay together)", formatCount(most, "set", "sets"),
                             data_.groups.empty() ? "copies" : words.groups + " and copies");
    }
    throw InputError(fmt::format("{} has only {}, too few for {}. {}", data_.name(), cause, purpose,
                                 most < 2 ? "Validation needs at least 2 of each class."
                                          : fmt::format("The most folds possible is {}.", most)));
}

std::vector<std::vector<Row>> Stratifier::deal(std::span<const double> shares,
                                               std::uint64_t seed) const {
    std::vector<std::uint32_t> order(units_.size());
    std::iota(order.begin(), order.end(), 0U);
    Random(seed).shuffle(order);
    // Large units first, so that small ones can even the parts out.
    const auto plain = std::ranges::stable_partition(
        order, [&](std::uint32_t unit) { return units_[unit] != Unit{1, 0}; });
    std::ranges::stable_sort(order.begin(), plain.begin(), std::greater(), [&](std::uint32_t unit) {
        return units_[unit][1] > 0 ? std::pair(units_[unit][1], 0U)
                                   : std::pair(0U, units_[unit][0]);
    });

    std::vector<std::array<double, 2>> loads(shares.size());
    std::vector<std::uint32_t> partOfUnit(units_.size());
    for (const std::uint32_t unit : order) {
        const std::size_t label = units_[unit][1] > 0 ? 1 : 0;
        const auto emptiest = std::ranges::min_element(
            loads, {}, [&](const auto& load) { return std::pair(load[label], load[1 - label]); });
        const auto part = static_cast<std::uint32_t>(emptiest - loads.begin());
        (*emptiest)[0] += units_[unit][0] / shares[part];
        (*emptiest)[1] += units_[unit][1] / shares[part];
        partOfUnit[unit] = part;
    }
    std::vector<std::vector<Row>> parts(shares.size());
    for (std::size_t place = 0; place < rows_->size(); ++place) {
        parts[partOfUnit[unitOfRow_[place]]].push_back((*rows_)[place]);
    }
    return parts;
}

void Stratifier::requireBothClasses(std::span<const Split> splits) const {
    if (!std::ranges::all_of(splits,
                             [](const Split& split) { return split.holdsOfEachClass(1); })) {
        throw InputError(fmt::format("The {} of {} cannot be split so that every fold holds both "
                                     "classes. Use fewer folds.",
                                     data_.wording.groups, data_.table->name));
    }
}

std::vector<Split> Stratifier::folds(std::size_t count, std::uint64_t seed) const {
    std::vector<Split> splits;
    for (std::vector<Row>& test : deal(std::vector(count, 1.0), seed)) {
        splits.push_back(makeSplit(data_, rows_, std::move(test)));
        splits.back().fold = static_cast<std::uint32_t>(splits.size() - 1);
    }
    return splits;
}

Split Stratifier::holdOut(double testShare, std::uint64_t seed) const {
    return makeSplit(data_, rows_,
                     std::move(deal(std::array{testShare, 1 - testShare}, seed).front()));
}

} // namespace fraudlens
