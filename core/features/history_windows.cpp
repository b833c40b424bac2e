#include "core/features/history_windows.h"

#include "core/base/parallel.h"
#include "core/base/posix/huge_pages.h"
#include "core/base/random.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>

namespace fraudlens {
namespace {

constexpr double noAmount = std::numeric_limits<double>::quiet_NaN();
constexpr double never = std::numeric_limits<double>::infinity();

/// Each row's value, numbered from 0; `missingCode` where it has none.
struct Codes {
    std::vector<std::uint32_t> ofRow;
    std::uint32_t count = 0;
};

template <class KeyAt>
Codes numberKeys(std::size_t rows, const KeyAt& keyAt) {
    Codes codes{std::vector<std::uint32_t>(rows, missingCode)};
    std::vector<std::uint64_t> keys;
    std::vector<std::uint32_t> slots;
    const auto slotOf = [&](std::uint64_t key) -> std::uint32_t& {
        std::size_t place = key >> 8U & (slots.size() - 1);
        while (slots[place] != missingCode && keys[slots[place]] != key) {
            place = (place + 1) & (slots.size() - 1);
        }
        return slots[place];
    };
    for (std::size_t row = 0; row < rows; ++row) {
        if (2 * keys.size() >= slots.size()) {
            slots.assign(std::max<std::size_t>(256, 4 * slots.size()), missingCode);
            for (std::uint32_t code = 0; code < keys.size(); ++code) {
                slotOf(keys[code]) = code;
            }
        }
        if (const std::uint64_t key = keyAt(row); key != 0) {
            std::uint32_t& slot = slotOf(key);
            if (slot == missingCode) {
                slot = codes.count++;
                keys.push_back(key);
            }
            codes.ofRow[row] = slot;
        }
    }
    return codes;
}

/// Sums in fixed point, so that adding and taking away leaves no trace of rows long gone.
class ExactMean {
public:
    void add(double amount, int times) {
        if (!std::isnan(amount)) {
            const double held = std::clamp(amount, -1e15, 1e15);
            const auto whole = static_cast<std::int64_t>(held);
            const auto part =
                static_cast<std::int64_t>((held - static_cast<double>(whole)) * amountUnit);
            sum_ += (Wide{whole} * static_cast<std::int64_t>(amountUnit) + part) * times;
            count_ += times;
        }
    }
    [[nodiscard]] double mean() const {
        return count_ == 0 ? noAmount : static_cast<double>(sum_) / amountUnit / count_;
    }

private:
    __extension__ using Wide = __int128;

    Wide sum_ = 0;
    int count_ = 0;
};

/// Each entity's largest amount in a window, through the rows that no later one has outdone.
class Peaks {
public:
    Peaks(std::span<const double> amounts, std::size_t entities)
        : amounts_(amounts), ends_(entities), links_(amounts.size()) {}

    void enter(std::uint32_t entity, Row row) {
        Pair& ends = ends_[entity];
        while (ends.newer != missingCode && amounts_[ends.newer] <= amounts_[row]) {
            ends.newer = ends.newer == ends.older ? missingCode : links_[ends.newer].older;
        }
        links_[row].older = ends.newer;
        (ends.newer == missingCode ? ends.older : links_[ends.newer].newer) = row;
        ends.newer = row;
    }
    void leave(std::uint32_t entity, Row row) {
        if (Pair& ends = ends_[entity]; ends.older == row) {
            ends = ends.newer == row ? Pair() : Pair{links_[row].newer, ends.newer};
        }
    }
    [[nodiscard]] double of(std::uint32_t entity) const {
        return ends_[entity].older == missingCode ? noAmount : amounts_[ends_[entity].older];
    }

private:
    struct Pair {
        Row older = missingCode;
        Row newer = missingCode;
    };

    std::span<const double> amounts_;
    std::vector<Pair> ends_;
    std::vector<Pair> links_;
};

/// A feature's measure, and the values of its column.
struct MeasureOutput {
    const HistoryMeasure* measure;
    double* values;
};

/// Gathers what rows see in their windows, and hands it to the measures a block at a time.
template <class Contents>
class WindowBlock {
public:
    explicit WindowBlock(std::span<const MeasureOutput> outputs) {
        for (const auto& [measure, values] : outputs) {
            if (const auto* compute = std::get_if<Computation<Contents>>(&measure->compute)) {
                outputs_.emplace_back(*compute, values);
            }
        }
    }

    [[nodiscard]] bool isWanted() const { return !outputs_.empty(); }

    void add(Row place, const Contents& window) {
        places_[size_] = place;
        windows_[size_] = window;
        if (++size_ == capacity) {
            flush();
        }
    }

    void flush() {
        for (const auto& [compute, values] : outputs_) {
            compute(std::span(windows_).first(size_), places_.data(), values);
        }
        size_ = 0;
    }

private:
    static constexpr std::size_t capacity = 128;

    std::vector<std::pair<Computation<Contents>, double*>> outputs_;
    std::array<Row, capacity> places_{};
    std::array<Contents, capacity> windows_{};
    std::size_t size_ = 0;
};

/// The features that share one sweep of one window through the rows.
class Sweep {
public:
    Sweep(const HistoryPlan& plan, const LedgerRows& rows, std::span<const Row> outRows,
          const HistoryFeature& feature, const std::stop_token& stop)
        : rows_(rows), outRows_(outRows), day_(plan.day), length_(feature.hours * plan.day / 24),
          delay_(plan.lagOf(feature) * plan.day), unreported_(plan.unreported), stop_(stop) {}

    void want(const HistoryMeasure& measure, std::vector<double>& values, std::size_t rowCount) {
        resizeOnHugePages(
            values, rowCount,
            measure.otherwise({.hours = length_ * 24 / day_, .days = (delay_ + length_) / day_}));
        outputs_.push_back({&measure, values.data()});
    }

    void ofRows(const Codes& codes) const {
        struct RowTotals {
            ExactMean amounts;
            double last = 0;
            std::uint32_t count = 0;
        };
        std::vector<RowTotals> states(codes.count);
        WindowBlock<EarlierRows> earlier(outputs_);
        WindowBlock<EarlierAmounts> spent(outputs_);
        const bool amounts = spent.isWanted();
        const auto change = [&](Row row, int by) -> RowTotals& {
            RowTotals& state = states[codes.ofRow[row]];
            state.count += by;
            state.amounts.add(amounts ? rows_.amounts[row] : noAmount, by);
            return state;
        };
        slide(
            codes, 0, [&](Row row, double) { change(row, 1).last = rows_.times[row]; },
            [&](Row row) { change(row, -1); },
            [&](Row row) {
                const RowTotals& state = states[codes.ofRow[row]];
                if (state.count == 0) {
                    return;
                }
                earlier.add(outRows_[row],
                            {.count = state.count,
                             .hoursSinceLast = (rows_.times[row] - state.last) * 24 / day_});
                if (amounts) {
                    spent.add(outRows_[row],
                              {.own = rows_.amounts[row], .mean = state.amounts.mean()});
                }
            });
        earlier.flush();
        spent.flush();
    }

    void ofShape(const Codes& codes) const {
        const std::vector<double>& amounts = rows_.amounts;
        std::vector<std::array<ExactMean, 2>> means(codes.count);
        Peaks peaks(amounts, codes.count);
        const auto enter = [&](Row row, double) {
            std::ranges::for_each(means[codes.ofRow[row]],
                                  [&](ExactMean& mean) { mean.add(amounts[row], 1); });
            if (!std::isnan(amounts[row])) {
                peaks.enter(codes.ofRow[row], row);
            }
        };
        const auto leave = [&](Row row) {
            means[codes.ofRow[row]][0].add(amounts[row], -1);
            peaks.leave(codes.ofRow[row], row);
        };
        WindowBlock<AmountShape> shapes(outputs_);
        Row recent = 0;
        slide(codes, 0, enter, leave, [&](Row row) {
            for (; recent < row && rows_.times[recent] <= rows_.times[row] - length_ / 4;
                 ++recent) {
                if (codes.ofRow[recent] != missingCode) {
                    means[codes.ofRow[recent]][1].add(amounts[recent], -1);
                }
            }
            const auto& [whole, quarter] = means[codes.ofRow[row]];
            shapes.add(outRows_[row], {.own = amounts[row],
                                       .mean = whole.mean(),
                                       .largest = peaks.of(codes.ofRow[row]),
                                       .meanOfLastQuarter = quarter.mean()});
        });
        shapes.flush();
    }

    void ofReports(const Codes& codes) const {
        struct ReportTotals {
            std::uint32_t count = 0;
            double newest = -never;
        };
        std::vector<ReportTotals> states(codes.count);
        std::vector<bool> counted(rows_.size());
        const std::vector<Row> late = lateLabels();
        auto next = late.begin();
        WindowBlock<ReportedPositives> reports(outputs_);
        const auto leave = [&](Row row) { states[codes.ofRow[row]].count -= counted[row] ? 1 : 0; };
        slide(
            codes, 0, [](Row, double) {}, leave,
            [&](Row row) {
                const double now = rows_.times[row];
                for (; next != late.end() && rows_.knownAt[*next] <= now; ++next) {
                    const std::uint32_t code = codes.ofRow[*next];
                    if (rows_.labels[*next] == 1 && code != missingCode &&
                        rows_.times[*next] > now - length_) {
                        counted[*next] = true;
                        states[code] = {states[code].count + 1,
                                        std::max(states[code].newest, rows_.times[*next])};
                    }
                }
                const ReportTotals& state = states[codes.ofRow[row]];
                reports.add(outRows_[row],
                            {.count = state.count, .daysSinceNewest = (now - state.newest) / day_});
            });
        reports.flush();
    }

    void ofLabels(const Codes& codes) const {
        struct LabelTotals {
            std::uint32_t known = 0;
            std::uint32_t positives = 0;
            double lastPositive = -never;
            Row newest = missingCode;
        };
        std::vector<LabelTotals> states(codes.count);
        WindowBlock<KnownLabels> labels(outputs_);
        WindowBlock<PositiveRun> runs(outputs_);
        std::vector<Row> before(runs.isWanted() ? rows_.size() : 0);
        std::vector<Stage> stage(rows_.size(), Stage::None);
        // A label that has yet to be reported counts as a negative, or not at all.
        const bool waitingCounts = unreported_ == Unreported::Negative;
        const auto reveal = [&](Row row) {
            LabelTotals& state = states[codes.ofRow[row]];
            state.known += waitingCounts ? 0 : 1;
            stage[row] = rows_.labels[row] == 1 ? Stage::Positive : Stage::Negative;
            if (stage[row] == Stage::Positive) {
                ++state.positives;
                state.lastPositive = std::max(state.lastPositive, rows_.times[row]);
            }
        };
        const std::vector<Row> late = lateLabels();
        auto nextLate = late.begin();
        const auto enter = [&](Row row, double now) {
            LabelTotals& state = states[codes.ofRow[row]];
            if (rows_.labels[row] == noLabel) {
                return;
            }
            state.known += waitingCounts ? 1 : 0;
            if (runs.isWanted()) {
                before[row] = std::exchange(state.newest, row);
            }
            stage[row] = Stage::Waiting;
            if ((waitingCounts && rows_.labels[row] == 0) || rows_.knownAt[row] <= now) {
                reveal(row);
            }
        };
        const auto leave = [&](Row row) {
            LabelTotals& state = states[codes.ofRow[row]];
            const Stage was = std::exchange(stage[row], Stage::None);
            state.known -= was == Stage::None || (was == Stage::Waiting && !waitingCounts) ? 0 : 1;
            state.positives -= was == Stage::Positive ? 1 : 0;
        };
        slide(codes, delay_, enter, leave, [&](Row row) {
            const double now = rows_.times[row];
            for (; nextLate != late.end() && rows_.knownAt[*nextLate] <= now; ++nextLate) {
                if (stage[*nextLate] == Stage::Waiting) {
                    reveal(*nextLate);
                }
            }
            const LabelTotals& state = states[codes.ofRow[row]];
            labels.add(outRows_[row], {.labelled = state.known,
                                       .positives = state.positives,
                                       .daysSincePositive = (now - state.lastPositive) / day_});
            if (state.positives > 0 && runs.isWanted()) {
                runs.add(outRows_[row], runBefore(row, state.newest, before, stage));
            }
        });
        labels.flush();
        runs.flush();
    }

    void ofPairs(const Codes& pairs, const Codes& others) const {
        std::vector<std::uint32_t> together(pairs.count);
        std::vector<std::uint32_t> served(others.count);
        const auto enter = [&](Row row, double) {
            if (pairs.ofRow[row] != missingCode && together[pairs.ofRow[row]]++ == 0) {
                ++served[others.ofRow[row]];
            }
        };
        const auto leave = [&](Row row) {
            if (pairs.ofRow[row] != missingCode && --together[pairs.ofRow[row]] == 0) {
                --served[others.ofRow[row]];
            }
        };
        WindowBlock<OtherEntityRows> ofOther(outputs_);
        WindowBlock<PairRows> ofPair(outputs_);
        slide(others, 0, enter, leave, [&](Row row) {
            ofOther.add(outRows_[row], {served[others.ofRow[row]]});
            if (pairs.ofRow[row] != missingCode) {
                ofPair.add(outRows_[row], {together[pairs.ofRow[row]]});
            }
        });
        ofOther.flush();
        ofPair.flush();
    }

private:
    /// What is known of a labelled row in the window.
    enum class Stage : std::uint8_t { None, Waiting, Negative, Positive };

    /// Moves both ends of the window up to each row in turn. Rows without a value are passed over.
    template <class Enter, class Leave, class Visit>
    void slide(const Codes& codes, double lag, const Enter& enter, const Leave& leave,
               const Visit& visit) const {
        const std::vector<double>& times = rows_.times;
        Row head = 0;
        Row tail = 0;
        forEachRow(rows_.size(), stop_, [&](Row row) {
            if (outRows_[row] == missingCode || codes.ofRow[row] == missingCode) {
                return;
            }
            const double now = times[row];
            for (; times[head] < now && times[head] <= now - lag; ++head) {
                if (codes.ofRow[head] != missingCode) {
                    enter(head, now);
                }
            }
            for (; tail < head && times[tail] <= now - lag - length_; ++tail) {
                if (codes.ofRow[tail] != missingCode) {
                    leave(tail);
                }
            }
            visit(row);
        });
    }

    /// In the order in which they become known.
    [[nodiscard]] std::vector<Row> lateLabels() const {
        std::vector<Row> late;
        for (Row row = 0; row < rows_.size(); ++row) {
            const bool arrives = rows_.labels[row] == 1 ||
                                 (rows_.labels[row] == 0 && unreported_ == Unreported::Unlabelled);
            if (arrives && rows_.knownAt[row] > rows_.times[row]) {
                late.push_back(row);
            }
        }
        return rowsByTime(late, rows_.knownAt);
    }

    /// The known positives that are later than every other labelled row of the window. Rows of one
    /// instant have no order, so one of them that is no positive ends the run for them all.
    [[nodiscard]] PositiveRun runBefore(Row row, Row newest, std::span<const Row> before,
                                        std::span<const Stage> stage) const {
        std::size_t run = 0;
        double start = 0;
        const auto counted = [&](Row at) {
            while (at != missingCode && stage[at] == Stage::Waiting &&
                   unreported_ == Unreported::Unlabelled) {
                at = before[at];
            }
            return at;
        };
        for (Row at = counted(newest); at != missingCode && run < longestRun;) {
            const double instant = rows_.times[at];
            std::size_t count = 0;
            for (; at != missingCode && rows_.times[at] == instant &&
                   stage[at] == Stage::Positive && count <= longestRun;
                 ++count) {
                at = counted(before[at]);
            }
            if (count <= longestRun && at != missingCode && rows_.times[at] == instant) {
                break;
            }
            run += count;
            start = instant;
        }
        return {.length = std::min(run, longestRun),
                .daysSinceStart = run == 0 ? 0 : (rows_.times[row] - start) / day_};
    }

    const LedgerRows& rows_;
    std::span<const Row> outRows_;
    double day_;
    double length_;
    double delay_;
    Unreported unreported_;
    const std::stop_token& stop_;
    std::vector<MeasureOutput> outputs_;
};

/// One key, or two that count together.
using Grouping = std::pair<std::size_t, std::size_t>;

Grouping groupingOf(const HistoryPlan& plan, const HistoryFeature& feature) {
    return {feature.key, feature.isOfPair()                       ? feature.otherKey
                         : feature.usesAmounts() && plan.currency ? plan.keys.size()
                                                                  : feature.key};
}

std::map<Grouping, Codes> numberGroupings(const HistoryPlan& plan, const LedgerRows& rows) {
    std::map<Grouping, Codes> codes;
    for (const HistoryFeature& feature : plan.features) {
        codes[groupingOf(plan, feature)];
        if (feature.isOfPair()) {
            codes[{feature.otherKey, feature.otherKey}];
        }
    }
    parallelFor(codes.size(), [&](std::size_t index) {
        auto& [grouping, numbered] = *std::next(codes.begin(), static_cast<std::ptrdiff_t>(index));
        const std::vector<std::uint64_t>& one = rows.keys[grouping.first];
        const std::vector<std::uint64_t>& other = rows.keys[grouping.second];
        numbered = numberKeys(rows.size(), [&](std::size_t row) {
            return one[row] == 0 || other[row] == 0
                       ? 0
                       : mixBits(one[row] + std::rotl(other[row], 21)) | 1U;
        });
    });
    return codes;
}

std::vector<Column> sweepAll(const HistoryPlan& plan, const LedgerRows& rows,
                             std::span<const Row> outRows, std::size_t rowCount,
                             const std::stop_token& stop, const Progress& progress) {
    const std::map<Grouping, Codes> codes = numberGroupings(plan, rows);
    // Sweeps of amounts go last, as their columns stay wide. So the others find the memory still
    // free.
    std::map<std::tuple<bool, Grouping, WindowPass, double>, std::vector<std::size_t>> sweeps;
    for (std::size_t place = 0; place < plan.features.size(); ++place) {
        const HistoryFeature& feature = plan.features[place];
        const WindowPass pass = feature.measure->kind().pass;
        sweeps[{pass == WindowPass::Rows || pass == WindowPass::Shape, groupingOf(plan, feature),
                pass, feature.hours}]
            .push_back(place);
    }
    std::vector<Column> columns(plan.features.size());
    std::mutex reporting;
    double done = 0;
    std::atomic<std::ptrdiff_t> next = 0;
    parallelFor(sweeps.size(), [&](std::size_t) {
        const auto& places = std::next(sweeps.begin(), next++)->second;
        const HistoryFeature& first = plan.features[places.front()];
        Sweep sweep(plan, rows, outRows, first, stop);
        std::vector<std::vector<double>> values(places.size());
        for (std::size_t output = 0; output < places.size(); ++output) {
            sweep.want(*plan.features[places[output]].measure, values[output], rowCount);
        }
        const Codes& own = codes.at(groupingOf(plan, first));
        switch (first.measure->kind().pass) {
        case WindowPass::Rows:
            sweep.ofRows(own);
            break;
        case WindowPass::Shape:
            sweep.ofShape(own);
            break;
        case WindowPass::Labels:
            sweep.ofLabels(own);
            break;
        case WindowPass::Reports:
            sweep.ofReports(own);
            break;
        case WindowPass::Pairs:
            sweep.ofPairs(own, codes.at({first.otherKey, first.otherKey}));
            break;
        }
        for (std::size_t output = 0; output < places.size(); ++output) {
            Column& column = columns[places[output]];
            column.name = plan.features[places[output]].name;
            column.numbers = NumberArray::packed(std::move(values[output]));
            column.missing = column.numbers.countNan();
        }
        const std::scoped_lock lock(reporting);
        report(progress, ++done / sweeps.size());
    });
    return columns;
}

/// Each row is followed by a copy that has the other side's value in place of the key's. The copies
/// enter the windows, and get no values of their own.
std::vector<Column> sweepBothSides(const HistoryPlan& plan, const LedgerRows& rows,
                                   std::span<const Row> outRows, std::size_t rowCount,
                                   const std::stop_token& stop) {
    std::vector<Row> twice(2 * rows.size());
    std::vector<Row> places(twice.size(), missingCode);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        twice[2 * row] = twice[2 * row + 1] = static_cast<Row>(row);
        places[2 * row] = outRows[row];
    }
    LedgerRows doubled = rows.take(twice);
    const std::vector<std::uint64_t>& own = rows.keys[plan.features.front().key];
    const std::vector<std::uint64_t>& theirs = rows.keys[plan.features.front().otherKey];
    for (std::size_t row = 0; row < rows.size(); ++row) {
        doubled.keys[plan.features.front().key][2 * row + 1] =
            theirs[row] == own[row] ? 0 : theirs[row];
    }
    return sweepAll(plan, doubled, places, rowCount, stop, {});
}

} // namespace

std::vector<Column> deriveHistory(const HistoryPlan& plan, const LedgerRows& rows,
                                  std::span<const Row> outRows, std::size_t rowCount,
                                  const std::stop_token& stop, const Progress& progress) {
    std::map<std::optional<Grouping>, std::vector<std::size_t>> bySides;
    for (std::size_t place = 0; place < plan.features.size(); ++place) {
        const HistoryFeature& feature = plan.features[place];
        bySides[feature.eitherSide ? std::optional<Grouping>({feature.key, feature.otherKey})
                                   : std::nullopt]
            .push_back(place);
    }
    std::vector<Column> columns(plan.features.size());
    for (const auto& [sides, places] : bySides) {
        HistoryPlan part = plan;
        part.features.resize(places.size());
        std::ranges::transform(places, part.features.begin(),
                               [&](std::size_t place) { return plan.features[place]; });
        std::vector<Column> made = sides ? sweepBothSides(part, rows, outRows, rowCount, stop)
                                         : sweepAll(part, rows, outRows, rowCount, stop, progress);
        for (std::size_t index = 0; index < places.size(); ++index) {
            columns[places[index]] = std::move(made[index]);
        }
    }
    return columns;
}

} // namespace fraudlens
