#include "core/review/booked_rows.h"

#include "core/base/format.h"
#include "core/base/random.h"
#include "core/ledger/ledger.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::review {
namespace {

/// The same however a number or a word is spelled.
std::uint64_t cellHash(std::string_view cell) {
    constexpr std::size_t exactDigits = 15;
    const std::optional<double> number =
        cell.size() <= exactDigits ? parseExact(cell) : std::nullopt;
    return number ? numberHash(*number) : deriveSeed(0, categoryKey(cell));
}

auto orderOf(const BookedPayment& one) {
    return std::tuple(one.time, one.likeness, one.key, one.content);
}

LedgerRows ledgerRowsOf(const Payments& payments) {
    LedgerRows rows{.keys = {{}}};
    for (const BookedPayment& one : payments) {
        rows.times.push_back(one.time);
        rows.ids.push_back(one.key);
        rows.amounts.push_back(0);
        rows.labels.push_back(noLabel);
        rows.knownAt.push_back(one.time);
        rows.keys.front().push_back(one.likeness);
    }
    return rows;
}

void correct(BookedPayment& payment, const BookedPayment& newer) {
    Label label{static_cast<std::uint8_t>(payment.label), payment.knownAt};
    label.merge({static_cast<std::uint8_t>(newer.label), newer.knownAt});
    const std::uint64_t key = newer.key != 0 ? newer.key : payment.key;
    payment = newer;
    payment.key = key;
    payment.label = label.value;
    payment.knownAt = label.knownAt;
}

} // namespace

Day Calendar::dayOf(double time) const {
    constexpr double furthest = 1e11;
    return std::isnan(time)
               ? undated
               : static_cast<Day>(std::clamp(std::floor(time / dayLength), -furthest, furthest));
}

std::string Calendar::nameOf(Day day) const {
    if (day == undated) {
        return "no date";
    }
    return dates ? formatDate(startOf(day)) : fmt::format("day {:4}", day);
}

std::string_view Cells::at(std::size_t row, std::size_t column) const {
    const std::size_t index = row * names.size() + column;
    const std::size_t begin = index == 0 ? 0 : ends[index - 1];
    return std::string_view(text).substr(begin, ends[index] - begin);
}

void Cells::add(std::string_view cell) {
    text += cell;
    ends.push_back(static_cast<std::uint32_t>(text.size()));
}

PaymentId BookedPayment::id() const {
    const std::uint64_t moment = numberHash(time);
    return {key == 0 ? 0 : mixBits(key + moment) | 1U, mixBits(mixBits(likeness + moment) + copy)};
}

void Part::add(BookedPayment payment, std::span<const std::string> row, std::string_view card,
               std::span<const std::size_t> labels) {
    payment.line = static_cast<std::uint32_t>(payments.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
        cells.add(row[column]);
        if (!row[column].empty() && std::ranges::count(labels, column) == 0) {
            payment.content += deriveSeed(cellHash(row[column]), lowerCase(cells.names[column]));
        }
    }
    payment.likeness =
        card.empty() ? payment.content : mixBits(cellHash(card)) + numberHash(payment.amount);
    payments.push_back(payment);
}

Payments mergeParts(std::span<const Payments> parts) {
    Payments merged;
    for (Payments part : parts) {
        std::ranges::sort(part, {}, orderOf);
        std::vector<Row> places(part.size(), missingCode);
        if (!merged.empty()) {
            std::ranges::sort(merged, {}, orderOf);
            places = Ledger(ledgerRowsOf(merged)).matches(ledgerRowsOf(part), 1);
        }
        for (std::size_t row = 0; row < part.size(); ++row) {
            places[row] == missingCode ? merged.push_back(part[row])
                                       : correct(merged[places[row]], part[row]);
        }
    }
    std::ranges::sort(merged, {}, orderOf);
    for (std::size_t row = 1; row < merged.size(); ++row) {
        const BookedPayment& before = merged[row - 1];
        const bool alike =
            before.time == merged[row].time && before.likeness == merged[row].likeness;
        merged[row].copy = alike ? before.copy + 1 : 0;
    }
    return merged;
}

} // namespace fraudlens::review
