#include "core/features/history_rows.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/roles/currencies.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::vector<std::uint64_t> spread(std::span<const std::uint64_t> ofCode,
                                  std::span<const std::uint32_t> codes, std::span<const Row> rows) {
    std::vector<std::uint64_t> keys(rows.size());
    std::ranges::transform(rows, keys.begin(), [&](Row row) {
        return codes[row] == missingCode ? 0 : ofCode[codes[row]];
    });
    return keys;
}

std::vector<std::uint64_t> keysOf(const HistoryKey& key, const Column& column,
                                  std::span<const Row> rows, const std::stop_token& stop) {
    std::vector<std::uint32_t> codes;
    std::vector<std::uint64_t> ofCode;
    for (const DistinctValue& value : distinctValues(column, missingCode, stop, &codes)) {
        ofCode.push_back(historyHash(column.text(value.firstRow)));
    }
    for (const std::string& standIn : key.standIns) {
        std::ranges::replace(ofCode, historyHash(standIn), 0);
    }
    return spread(ofCode, codes, rows);
}

std::vector<std::uint64_t> currencyKeys(const HistoryPlan& plan, const Table& table,
                                        std::span<const Row> rows) {
    const Currencies currencies = currenciesOf(
        table.columns[table.require(plan.amount)],
        plan.currency->empty() ? nullptr : &table.columns[table.require(*plan.currency)]);
    std::vector<std::uint64_t> ofCode(currencies.names.size());
    std::ranges::transform(currencies.names, ofCode.begin(), historyHash);
    return spread(ofCode, currencies.codes, rows);
}

} // namespace

std::uint64_t historyHash(std::string_view value) {
    return deriveSeed(0, categoryKey(wholeNumberText(value))) | 1U;
}

TableHistory historyOf(const HistoryPlan& plan, const Table& table, std::span<const double> times,
                       LabelsInTime labels, const std::stop_token& stop) {
    TableHistory history{.tableRows = rowsByTime(firstRows(table.rowCount), times)};
    const std::vector<Row>& order = history.tableRows;
    LedgerRows& rows = history.rows;
    const auto gather = [&](auto& to, const auto& valueAt) {
        to.resize(order.size());
        std::ranges::transform(order, to.begin(), valueAt);
    };
    const std::span<const double> amounts =
        plan.amount.empty() ? std::span<const double>()
                            : table.columns[table.require(plan.amount)].numbers.doubles();
    rows.keys.resize(plan.keys.size() + (plan.currency ? 1 : 0));
    parallelFor(rows.keys.size() + 1, [&](std::size_t key) {
        if (key < plan.keys.size()) {
            rows.keys[key] = keysOf(
                plan.keys[key], table.columns[table.require(plan.keys[key].column)], order, stop);
        } else if (key < rows.keys.size()) {
            rows.keys[key] = currencyKeys(plan, table, order);
        } else {
            rows.ids.resize(order.size());
            gather(rows.times, [&](Row row) { return times[row]; });
            gather(rows.amounts, [&](Row row) {
                const double paid = amounts.empty() ? 0 : plan.amountRule.paid(amounts[row]);
                // A refund says nothing of what its owner usually spends.
                return plan.amountRule.refunds && paid < 0 ? std::nan("") : paid;
            });
            gather(rows.labels,
                   [&](Row row) { return labels.labels.empty() ? noLabel : labels.labels[row]; });
            gather(rows.knownAt, [&](Row row) {
                return labels.times.empty() ? times[row] : std::fmax(times[row], labels.times[row]);
            });
        }
    });
    return history;
}

} // namespace fraudlens
