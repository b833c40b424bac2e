#pragma once

#include "core/table/table.h"

namespace fraudlens {

/// How an amount's cells become what the payer paid, in whole currency.
struct AmountRule {
    /// What a cell holds for one of the currency: 100 for cents, and negative where purchases are.
    double unit = 1;
    /// Whether a negative sum is a refund, and no value like any other.
    bool refunds = false;

    [[nodiscard]] double paid(double cell) const { return cell / unit; }

    bool operator==(const AmountRule&) const = default;
};

[[nodiscard]] AmountRule amountRuleOf(const Column& amount);

[[nodiscard]] std::vector<double> paidAmounts(const Column& amount, const AmountRule& rule);

} // namespace fraudlens
