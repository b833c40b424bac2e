#include "core/table/distinct.h"

#include "core/base/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fraudlens {
namespace {

/// A place to keep one code for each number.
class NumberSlots {
public:
    /// `expected` bounds how many numbers there will be.
    explicit NumberSlots(std::size_t expected)
        : mostDirect_(std::max(fewDirect, 2 * static_cast<double>(expected))) {}

    std::uint32_t& slotOf(double number, const std::stop_token& stop) {
        // Ids are mostly whole numbers that count up from the first, and so need no search.
        if (std::isnan(base_)) {
            base_ = number > mostDirect_ && number < 1e15 ? std::floor(number) - fewDirect / 2 : 0;
        }
        if (const double offset = number - base_;
            offset >= 0 && offset < mostDirect_ && offset == static_cast<std::int64_t>(offset)) {
            const auto place = static_cast<std::size_t>(offset);
            if (place >= direct_.size()) {
                direct_.resize(2 * place + 1, missingCode);
            }
            return direct_[place];
        }
        if (2 * used_ >= slots_.size()) {
            std::vector<ValueSlot> old(4 * slots_.size());
            old.swap(slots_);
            forEachRow(old.size(), stop, [&](Row index) {
                if (old[index].code != missingCode) {
                    find(old[index].bits) = old[index];
                }
            });
        }
        const auto bits = std::bit_cast<std::uint64_t>(number + 0.0); // -0 is 0.
        ValueSlot& slot = find(bits);
        used_ += slot.code == missingCode ? 1 : 0;
        slot.bits = bits;
        return slot.code;
    }

private:
    static constexpr double fewDirect = 1U << 16U;

    struct ValueSlot {
        std::uint64_t bits = 0;
        std::uint32_t code = missingCode;
    };

    ValueSlot& find(std::uint64_t bits) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = mixBits(bits) & mask;
        while (slots_[place].code != missingCode && slots_[place].bits != bits) {
            place = (place + 1) & mask;
        }
        return slots_[place];
    }

    double mostDirect_;
    double base_ = std::nan("");
    std::vector<ValueSlot> slots_ = std::vector<ValueSlot>(256);
    std::size_t used_ = 0;
    std::vector<std::uint32_t> direct_;
};

} // namespace

std::vector<Row> rowsByTime(std::span<const Row> rows, std::span<const double> times) {
    std::vector<Row> order;
    order.reserve(rows.size());
    std::ranges::copy_if(rows, std::back_inserter(order),
                         [&](Row row) { return !std::isnan(times[row]); });
    if (!std::ranges::is_sorted(order, {}, [&](Row row) { return times[row]; })) {
        std::vector<std::pair<double, Row>> keyed(order.size());
        std::ranges::transform(order, keyed.begin(),
                               [&](Row row) { return std::pair(times[row], row); });
        std::ranges::sort(keyed);
        std::ranges::transform(keyed, order.begin(), &std::pair<double, Row>::second);
    }
    return order;
}

std::vector<DistinctValue> distinctValues(const Column& column, std::size_t most,
                                          const std::stop_token& stop,
                                          std::vector<std::uint32_t>* codes) {
    const bool coded = column.isCoded();
    const std::size_t rows = coded ? column.codes.size() : column.numbers.size();
    if (codes != nullptr) {
        codes->assign(rows, missingCode);
    }
    std::vector<DistinctValue> values;
    std::vector<std::uint32_t> levelSlots(column.levels.size(), missingCode);
    NumberSlots numberSlots(std::min(rows, most));
    for (Row row = 0; row < rows && values.size() <= most; ++row) {
        if (row % (1U << 16U) == 0) {
            throwIfStopped(stop);
        }
        if (coded ? column.codes[row] == missingCode : std::isnan(column.numbers[row])) {
            continue;
        }
        std::uint32_t& code =
            coded ? levelSlots[column.codes[row]] : numberSlots.slotOf(column.numbers[row], stop);
        if (code == missingCode) {
            code = static_cast<std::uint32_t>(values.size());
            values.push_back({row, 0});
        }
        ++values[code].count;
        if (codes != nullptr) {
            (*codes)[row] = code;
        }
    }
    return values;
}

} // namespace fraudlens
