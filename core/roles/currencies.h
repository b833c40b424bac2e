#pragma once

#include "core/roles/roles.h"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace fraudlens {

/// The currency of each amount, where there are several.
struct Currencies {
    std::vector<std::string> names;
    std::vector<std::uint32_t> codes; ///< For each row; an empty cell has the name "".

    /// "1,000 USD and 150,000 JPY": the sums of these rows' amounts.
    [[nodiscard]] std::string totals(std::span<const double> amounts,
                                     std::span<const Row> rows) const;
    /// A currency that has no rate is an InputError.
    [[nodiscard]] std::vector<double> convert(std::span<const double> amounts,
                                              const std::map<std::string, double>& rates) const;
};

/// From a column of currencies if there is one, else from the signs in the amount's own cells.
[[nodiscard]] Currencies currenciesOf(const Column& amount, const Column* currency);
/// Nothing unless the amounts are in several.
[[nodiscard]] std::optional<Currencies> mixedCurrencies(const Table& table, const Roles& roles);

/// "USD=1,JPY=0.0067", and back.
[[nodiscard]] std::map<std::string, double> parseRates(std::string_view text);
[[nodiscard]] std::string ratesText(const std::map<std::string, double>& rates);

} // namespace fraudlens
