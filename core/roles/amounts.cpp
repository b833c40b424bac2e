#include "core/roles/amounts.h"

#include "core/table/name_words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

AmountRule amountRuleOf(const Column& amount) {
    // A statement's credits, or a shop's refunds, are at most about one line in five.
    constexpr std::size_t usualToOther = 4;
    std::size_t negatives = 0;
    std::size_t positives = 0;
    for (const double cell : amount.numbers) {
        negatives += cell < 0 ? 1 : 0;
        positives += cell > 0 ? 1 : 0;
    }
    const bool debits = negatives > 0 && negatives >= usualToOther * positives;
    const bool inCents =
        NameWords(amount.name).has(hint::cents) &&
        std::ranges::none_of(amount.numbers, [](double cell) { return cell > std::floor(cell); });
    return {.unit = (inCents ? 100.0 : 1.0) * (debits ? -1 : 1),
            .refunds = debits || positives >= usualToOther * negatives};
}

std::vector<double> paidAmounts(const Column& amount, const AmountRule& rule) {
    std::vector<double> paid(amount.numbers.size());
    std::ranges::transform(amount.numbers, paid.begin(),
                           [&](double cell) { return rule.paid(cell); });
    return paid;
}

} // namespace fraudlens
