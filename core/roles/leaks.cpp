#include "core/base/format.h"
#include "core/roles/concerns.h"
#include "core/roles/roles.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::guessing {
namespace {

/// Whether a cell is missing may be the very thing that gives the label away.
double ranked(double value) {
    return std::isnan(value) ? std::numeric_limits<double>::lowest() : value;
}

/// The range of the values, without `trim` at each end.
std::pair<double, double> innerRange(std::vector<double>& values, std::size_t trim) {
    const auto low = values.begin() + static_cast<std::ptrdiff_t>(trim);
    const auto high = values.end() - 1 - static_cast<std::ptrdiff_t>(trim);
    std::ranges::nth_element(values, low);
    const double least = *low;
    std::ranges::nth_element(values, high);
    return {least, *high};
}

} // namespace

LeakTest::LeakTest(const Table& table, const Column& label, std::vector<std::uint8_t> labels)
    : label_(label), columns_(table.columns.size()), labels_(std::move(labels)),
      sample_(sampleClasses(labels_, 2000)) {
    for (std::uint8_t side = 0; side < 2; ++side) {
        sizes_[side] = static_cast<std::size_t>(std::ranges::count(labels_, side));
    }
    const std::size_t rows = sizes_[0] + sizes_[1];
    const std::size_t rarer = std::min(sizes_[0], sizes_[1]);
    slack_ = rarer / 100;
    // In a tiny table some column parts the classes by luck: about rows / C(rows, rarer) do.
    double luck = static_cast<double>(rows * columns_);
    for (std::size_t drawn = 0; drawn < std::min<std::size_t>(rarer, 30); ++drawn) {
        luck *= static_cast<double>(drawn + 1) / static_cast<double>(rows - drawn);
    }
    enoughRows_ = luck < 0.01;
}

bool LeakTest::rangeParts(std::span<const double> numbers, std::uint8_t side,
                          const std::stop_token& stop) const {
    std::vector<double> own;
    std::pair<double, double> range;
    const auto inside = [&](Row row) {
        return ranked(numbers[row]) >= range.first && ranked(numbers[row]) <= range.second;
    };
    // The sample clears nearly every column at little cost.
    for (const Row row : sample_[side]) {
        own.push_back(ranked(numbers[row]));
    }
    range = innerRange(own, own.size() / 20);
    const std::vector<Row>& others = sample_[1 - side];
    if (static_cast<std::size_t>(std::ranges::count_if(others, inside)) > others.size() / 20) {
        return false;
    }
    own.clear();
    own.reserve(sizes_[side]);
    forEachRow(numbers.size(), stop, [&](Row row) {
        if (labels_[row] == side) {
            own.push_back(ranked(numbers[row]));
        }
    });
    range = innerRange(own, slack_);
    std::size_t intruders = 0;
    forEachRow(numbers.size(), stop,
               [&](Row row) { intruders += labels_[row] == 1 - side && inside(row) ? 1 : 0; });
    return intruders <= slack_;
}

bool LeakTest::levelsPart(const Column& column, const std::stop_token& stop) const {
    std::vector<std::array<std::size_t, 3>> counts(column.levels.size() + 1);
    forEachRow(labels_.size(), stop, [&](Row row) {
        ++counts[std::min<std::size_t>(column.codes[row], counts.size() - 1)][labels_[row]];
    });
    std::size_t wrong = 0;
    bool oneValueForAClass = false;
    for (const auto& count : counts) {
        wrong += std::min(count[0], count[1]);
        oneValueForAClass =
            oneValueForAClass || count[0] + slack_ >= sizes_[0] || count[1] + slack_ >= sizes_[1];
    }
    // Values that each hold a few rows are pure by luck.
    const bool fewValues = counts.size() <= std::min(ColumnProfile::many, labels_.size() / 10);
    return wrong <= 2 * slack_ && (fewValues || oneValueForAClass);
}

Objection LeakTest::operator()(const ColumnProfile& profile, const std::stop_token& stop) const {
    const Column& column = *profile.column;
    const bool leaks =
        enoughRows_ && (column.isCoded() ? levelsPart(column, stop)
                                         : rangeParts(column.numbers.doubles(), 0, stop) ||
                                               rangeParts(column.numbers.doubles(), 1, stop));
    if (!leaks) {
        return {};
    }
    // A flag that equals the label, or a name that speaks of the outcome, leaves no doubt.
    const bool flag = profile.distinct <= 2 && (column.isCoded() || column.missing > 0 ||
                                                std::ranges::max(column.numbers) == 1);
    const bool named =
        profile.name.has(hint::leak) ||
        (label_.name.size() > 2 &&
         profile.name.joined().find(NameWords(label_.name).joined()) != std::string::npos);
    return {Concern::Leak,
            fmt::format("It gives {} away, as it separates the classes on its own. It was probably "
                        "filled in once the outcome was known.",
                        label_.name),
            !flag && !named};
}

Objection LeakTest::byGaps(const ColumnProfile& profile) const {
    constexpr std::size_t fewestRows = 5;
    const Column& column = *profile.column;
    if (column.missing == 0 || profile.filled == 0) {
        return {};
    }
    std::array<std::array<std::size_t, 3>, 2> counts{};
    for (Row row = 0; row < labels_.size(); ++row) {
        ++counts[column.isMissing(row) ? 1 : 0][labels_[row]];
    }
    const double share =
        static_cast<double>(sizes_[1]) / static_cast<double>(sizes_[0] + sizes_[1]);
    for (const bool blank : {false, true}) {
        const auto [negatives, positives, unlabelled] = counts[blank ? 1 : 0];
        const double luck = std::pow(share, positives) * static_cast<double>(columns_);
        if (positives >= fewestRows && negatives <= positives / 100 && luck < 1e-4) {
            return {.concern = Concern::Leak,
                    .reason =
                        fmt::format("It gives {} away: it is {} for {} positives and {} other row. "
                                    "It was probably changed once the outcome was known.",
                                    label_.name, blank ? "blank" : "filled", formatCount(positives),
                                    negatives == 0 ? "no" : "hardly any"),
                    .certain = true,
                    .byBlanks = blank};
        }
    }
    return {};
}

bool LeakTest::hasSignal(const Column& column) const {
    // The Kolmogorov–Smirnov bound, at 1% for all columns together.
    const double bound = std::sqrt(std::log(200.0 * static_cast<double>(columns_)) / 2 *
                                   (1.0 / sample_[0].size() + 1.0 / sample_[1].size()));
    if (!column.isCoded()) {
        return separationOf(column.numbers, sample_) > bound;
    }
    const double levels = static_cast<double>(std::min(column.levels.size(), ColumnProfile::many));
    return separationOf(column.codes, sample_) > bound * std::sqrt(1 + levels / 10);
}

} // namespace fraudlens::guessing
