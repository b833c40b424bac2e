#include "core/splits/stratified.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fraudlens {
namespace {

constexpr std::uint32_t noneYet = std::numeric_limits<std::uint32_t>::max();

class JoinedSets {
public:
    explicit JoinedSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t root(std::uint32_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }

    /// Joins `item` to the first one that came with the same key; `first` remembers that one.
    void joinByKey(std::uint32_t& first, std::uint32_t item) {
        if (first == noneYet) {
            first = item;
        }
        parents_[root(item)] = root(first);
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace

Stratifier::Stratifier(const Dataset& data, std::vector<Row> rows, bool splitCopies)
    : data_(data), rows_(std::make_shared<const std::vector<Row>>(std::move(rows))) {
    const std::vector<Row>& dealt = *rows_;
    const std::size_t tableRows = data_.labels.size();
    std::vector<std::uint32_t> copies(tableRows);
    for (const Row row : data_.rows) {
        ++copies[data_.firstEqualRow[row]];
    }
    JoinedSets sets(dealt.size());
    std::vector<std::uint32_t> firstCopy(tableRows, noneYet);
    std::vector<std::uint32_t> firstOfGroup(data_.groups.size(), noneYet);
    for (std::uint32_t place = 0; place < dealt.size(); ++place) {
        const Row record = data_.firstEqualRow[dealt[place]];
        if (!splitCopies && copies[record] <= Dataset::mostCopies) {
            sets.joinByKey(firstCopy[record], place);
        }
        if (!data_.groups.empty()) {
            sets.joinByKey(firstOfGroup[data_.groups[dealt[place]]], place);
        }
    }
    unitOfRow_.assign(dealt.size(), noneYet);
    for (std::uint32_t place = 0; place < dealt.size(); ++place) {
        std::uint32_t& unit = unitOfRow_[sets.root(place)];
        if (unit == noneYet) {
            unit = static_cast<std::uint32_t>(units_.size());
            units_.emplace_back();
        }
        unitOfRow_[place] = unit;
        ++units_[unit][data_.labels[dealt[place]]];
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
    throw InputError(fmt::format("{} has only {}, too few for {}. {}", data_.table->name, cause,
                                 purpose,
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

Split Stratifier::checkedSplit(std::vector<Row> test) const {
    Split split = makeSplit(data_, rows_, std::move(test));
    if (!split.holdsOfEachClass(1)) {
        throw InputError(fmt::format("The {} of {} cannot be dealt so that every fold holds both "
                                     "classes. Use fewer folds.",
                                     data_.wording.groups, data_.table->name));
    }
    return split;
}

std::vector<Split> Stratifier::folds(std::size_t count, std::uint64_t seed) const {
    requireParts(count, fmt::format("{} folds", count));
    std::vector<Split> splits;
    for (std::vector<Row>& test : deal(std::vector(count, 1.0), seed)) {
        splits.push_back(checkedSplit(std::move(test)));
        splits.back().fold = static_cast<std::uint32_t>(splits.size() - 1);
    }
    return splits;
}

Split Stratifier::holdOut(double testShare, std::uint64_t seed) const {
    requireParts(2, "a hold-out");
    return checkedSplit(std::move(deal(std::array{testShare, 1 - testShare}, seed).front()));
}

} // namespace fraudlens
