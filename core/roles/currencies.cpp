#include "core/roles/currencies.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/table/cell_values.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {

std::string Currencies::totals(std::span<const double> amounts, std::span<const Row> rows) const {
    std::vector<std::pair<std::size_t, double>> sums(names.size());
    for (const Row row : rows) {
        ++sums[codes[row]].first;
        sums[codes[row]].second += amounts[row] > 0 ? amounts[row] : 0;
    }
    std::vector<Row> order = firstRows(names.size());
    std::erase_if(order, [&](Row code) { return sums[code].first == 0; });
    std::ranges::stable_sort(order, std::greater(), [&](Row code) { return sums[code].first; });
    std::vector<std::string> parts;
    parts.reserve(order.size());
    for (const Row code : order) {
        parts.push_back(formatAmount(sums[code].second) + " " +
                        (names[code].empty() ? "in no currency" : names[code]));
    }
    return parts.empty() ? "0" : shortList(parts, 4);
}

std::vector<double> Currencies::convert(std::span<const double> amounts,
                                        const std::map<std::string, double>& rates) const {
    std::vector<double> ofCode;
    std::vector<std::string> lacking;
    for (const std::string& name : names) {
        const auto rate = std::ranges::find(rates, lowerCase(name),
                                            [](const auto& one) { return lowerCase(one.first); });
        ofCode.push_back(rate == rates.end() ? reading::noValue : rate->second);
        if (rate == rates.end() && !name.empty()) {
            lacking.push_back(name);
        }
    }
    if (!lacking.empty()) {
        throw InputError(fmt::format("The rates lack {}.", shortList(lacking, 20)));
    }
    std::vector<double> converted(amounts.size());
    std::ranges::transform(
        amounts, codes, converted.begin(),
        [&](double amount, std::uint32_t code) { return amount * ofCode[code]; });
    return converted;
}

Currencies currenciesOf(const Column& amount, const Column* currency) {
    Currencies found{.codes = std::vector<std::uint32_t>(amount.numbers.size())};
    std::map<std::string, std::uint32_t> places;
    const auto codeOf = [&](const std::string& name) {
        const auto [place, added] = places.try_emplace(lowerCase(name), places.size());
        if (added) {
            found.names.push_back(name);
        }
        return place->second;
    };
    if (currency == nullptr) {
        std::map<std::int16_t, std::uint32_t> ofMark;
        for (Row row = 0; row < found.codes.size(); ++row) {
            const std::int16_t mark = amount.marks.empty() ? std::int16_t{0} : amount.marks[row];
            const auto [place, added] = ofMark.try_emplace(mark);
            found.codes[row] = place->second =
                added ? codeOf(std::string(mark == 0 ? "" : reading::currencyName(mark)))
                      : place->second;
        }
        return found;
    }
    std::vector<std::uint32_t> ofValue;
    for (const DistinctValue& value : distinctValues(*currency, missingCode, {}, &found.codes)) {
        ofValue.push_back(codeOf(currency->text(value.firstRow)));
    }
    const std::uint32_t none = currency->missing > 0 ? codeOf("") : 0;
    for (std::uint32_t& code : found.codes) {
        code = code == missingCode ? none : ofValue[code];
    }
    return found;
}

std::optional<Currencies> mixedCurrencies(const Table& table, const Roles& roles) {
    if (!roles.amount || (!roles.currency &&
                          (table.columns[*roles.amount].marks.empty() || roles.choices.currency))) {
        return std::nullopt;
    }
    Currencies found = currenciesOf(table.columns[*roles.amount],
                                    roles.currency ? &table.columns[*roles.currency] : nullptr);
    return std::ssize(found.names) - std::ranges::count(found.names, "") > 1
               ? std::optional(std::move(found))
               : std::nullopt;
}

std::map<std::string, double> parseRates(std::string_view text) {
    std::map<std::string, double> rates;
    for (const auto part : text | std::views::split(',')) {
        const std::string_view pair = trimmed(std::string_view(part.begin(), part.end()));
        const std::size_t equals = pair.find('=');
        const auto rate = equals == std::string_view::npos
                              ? std::nullopt
                              : parseExact(trimmed(pair.substr(equals + 1)));
        if (!rate || *rate <= 0) {
            throw InputError(fmt::format(
                "\"{}\" is not a rate. Write what one of each is worth, as in USD=1,JPY=0.0067.",
                shortened(pair)));
        }
        rates[std::string(trimmed(pair.substr(0, equals)))] = *rate;
    }
    return rates;
}

std::string ratesText(const std::map<std::string, double>& rates) {
    std::vector<std::string> parts;
    parts.reserve(rates.size());
    for (const auto& [name, rate] : rates) {
        parts.push_back(name + "=" + formatExact(rate));
    }
    return fmt::format("{}", fmt::join(parts, ","));
}

} // namespace fraudlens
