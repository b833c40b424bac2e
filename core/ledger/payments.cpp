#include "core/ledger/payments.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/ledger/key_lines.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

/// The files of a folder that a table was read from.
class SourceFiles {
public:
    SourceFiles(const Table& lines, std::span<const double> times) {
        const std::vector<std::size_t>& rows = lines.notes.rowsOfFiles;
        if (std::reduce(rows.begin(), rows.end()) != lines.rowCount || times.empty()) {
            return;
        }
        std::size_t line = 0;
        for (const std::size_t count : rows) {
            double newest = std::numeric_limits<double>::lowest();
            for (const double time : times.subspan(line, count)) {
                newest = std::fmax(newest, time);
            }
            ends_.push_back(line += count);
            newest_.push_back(newest);
        }
    }

    /// Of two files, the one whose newest row is later corrects the other; else the one given
    /// later.
    [[nodiscard]] std::pair<double, std::size_t> authorityOf(Row line) const {
        const auto file =
            static_cast<std::size_t>(std::ranges::upper_bound(ends_, line) - ends_.begin());
        return {ends_.empty() ? 0 : newest_[file], file};
    }

private:
    std::vector<std::size_t> ends_;
    std::vector<double> newest_;
};

/// Leaves out the levels that no row holds, and judges afresh whether the values repeat.
void tidyLevels(Column& column) {
    std::vector<std::uint32_t> codes;
    std::vector<std::string> levels;
    for (const DistinctValue& value : distinctValues(column, missingCode, {}, &codes)) {
        levels.push_back(column.text(value.firstRow));
    }
    column.codes = std::move(codes);
    column.levels = std::move(levels);
    if (!column.numericCodes && seldomRepeats(column)) {
        column.kind = ColumnKind::Text;
    }
}

class LineFolder {
public:
    LineFolder(const Table& lines, const PaymentRule& rule, std::span<const double> times,
               const LineLabels& labels)
        : lines_(lines), rule_(rule), times_(times), labels_(labels), files_(lines, times),
          status_(columnOf(rule.status)), owner_(columnOf(rule.owner)) {}

    /// Null if each line is a payment.
    [[nodiscard]] std::shared_ptr<Folding> findPayments(const std::stop_token& stop) {
        // For each line, the first in the file of those of its payment.
        std::vector<Row> firstOf = firstRows(lines_.rowCount);
        const KeyLines keys(lines_.columns[lines_.require(rule_.key)], times_, stop);
        for (std::size_t key = 0; key < keys.size(); ++key) {
            for (std::span<const Row> rest = keys[key]; rest.size() > 1;) {
                const auto other = std::ranges::find_if(
                    rest, [&](Row line) { return !areOnePayment(rest.front(), line); });
                std::vector<Row> same(rest.begin(), std::max(other, rest.begin() + 1));
                rest = rest.subspan(same.size());
                if (same.size() > 1) {
                    const Row first = std::ranges::min(same);
                    std::ranges::for_each(same, [&](Row line) { firstOf[line] = first; });
                    several_.push_back(std::move(same));
                }
            }
        }
        if (several_.empty()) {
            return nullptr;
        }
        const auto folding = std::make_shared<Folding>();
        for (Row line = 0; line < firstOf.size(); ++line) {
            if (firstOf[line] == line) {
                folding->paymentOfLine.push_back(static_cast<Row>(folding->lineOfPayment.size()));
                folding->lineOfPayment.push_back(line);
            } else {
                folding->paymentOfLine.push_back(folding->paymentOfLine[firstOf[line]]);
            }
        }
        for (std::vector<Row>& same : several_) {
            putStandingLineFirst(same, *folding);
            folding->lineOfPayment[folding->paymentOfLine[same.front()]] = same.front();
        }
        return folding;
    }

    [[nodiscard]] Column fold(const Column& column, const Folding& folding) const {
        std::vector<Row> sources = folding.lineOfPayment;
        for (const std::vector<Row>& same : several_) {
            sources[folding.paymentOfLine[same.front()]] =
                column.name == labels_.column ? labelLineOf(same) : filledLineOf(column, same);
        }
        Column folded = takeCells(column, sources);
        folded.strayCount = column.strayCount;
        folded.strays = column.strays;
        folded.mostlyNumbers = column.mostlyNumbers;
        if (folded.isCoded()) {
            tidyLevels(folded);
        }
        return folded;
    }

    /// Nothing unless some payment turned positive after its own time.
    [[nodiscard]] std::optional<std::vector<double>> labelTimes(const Folding& folding) const {
        if (labels_.labels.empty() || times_.empty()) {
            return std::nullopt;
        }
        std::vector<double> known(folding.lineOfPayment.size(), std::nan(""));
        bool anyLater = false;
        for (const std::vector<Row>& same : several_) {
            if (const Row line = labelLineOf(same); labels_.labels[line] == 1) {
                known[folding.paymentOfLine[line]] = times_[line];
                anyLater |= times_[line] > times_[same.front()];
            }
        }
        return anyLater ? std::optional(std::move(known)) : std::nullopt;
    }

private:
    [[nodiscard]] const Column* columnOf(const std::string& name) const {
        const auto place = name.empty() ? std::nullopt : lines_.find(name);
        return place ? &lines_.columns[*place] : nullptr;
    }

    /// An item's line may leave the order's time blank.
    [[nodiscard]] bool shareTheirTime(Row one, Row other) const {
        return !times_.empty() && (times_[one] == times_[other] || std::isnan(times_[other]));
    }

    [[nodiscard]] bool areOnePayment(Row earliest, Row line) const {
        return rule_.stated || shareTheirTime(earliest, line) ||
               (status_ != nullptr && owner_ != nullptr && cellsAgree(*owner_, earliest, line));
    }

    /// `same` are in the order of time.
    void putStandingLineFirst(std::vector<Row>& same, Folding& folding) const {
        const Row given = same.front();
        const auto later = std::ranges::find_if(
            same, [&](Row line) { return !times_.empty() && times_[line] != times_[given]; });
        std::stable_sort(same.begin(), later, [&](Row one, Row other) {
            return files_.authorityOf(one) > files_.authorityOf(other);
        });
        const Row standing = same.front();

        const auto overruled = std::find_if(same.begin(), later, [&](Row line) {
            return files_.authorityOf(line) != files_.authorityOf(standing);
        });
        const auto differs = [&](const Column& column) {
            return column.name != labels_.column &&
                   column.text(*overruled) != column.text(standing);
        };
        if (overruled != later && std::ranges::any_of(lines_.columns, differs)) {
            ++folding.corrected;
            folding.correctedByOrder +=
                files_.authorityOf(*overruled).first == files_.authorityOf(standing).first ? 1 : 0;
        }
    }

    /// An order's own cells may stand on any of its item lines. Those of later steps were not known
    /// yet.
    [[nodiscard]] Row filledLineOf(const Column& column, std::span<const Row> same) const {
        const Row standing = same.front();
        const auto filled = std::ranges::find_if(same, [&](Row line) {
            const bool ofItems = shareTheirTime(standing, line) &&
                                 files_.authorityOf(line) == files_.authorityOf(standing);
            return ofItems && !column.isMissing(line);
        });
        return filled == same.end() ? standing : *filled;
    }

    [[nodiscard]] Row labelLineOf(std::span<const Row> same) const {
        for (const std::uint8_t label : {1, 0}) {
            const auto line =
                std::ranges::find(same, label, [&](Row one) { return labels_.labels[one]; });
            if (line != same.end()) {
                return *line;
            }
        }
        return same.front();
    }

    const Table& lines_;
    const PaymentRule& rule_;
    std::span<const double> times_;
    const LineLabels& labels_;
    SourceFiles files_;
    const Column* status_;
    const Column* owner_;
    std::vector<std::vector<Row>> several_; ///< The lines of each payment that has more than one.
};

} // namespace

std::uint64_t idHash(const Column& key, Row row) {
    if (key.isMissing(row)) {
        return 0;
    }
    const auto ofNumber = [](double number) {
        return mixBits(std::bit_cast<std::uint64_t>(number + 0.0)) | 1U;
    };
    if (!key.isCoded()) {
        return ofNumber(key.numbers[row]);
    }
    constexpr std::size_t exactDigits = 15;
    const std::string_view text = wholeNumberText(key.levels[key.codes[row]]);
    std::int64_t number = 0;
    if (text.size() <= exactDigits &&
        std::from_chars(text.data(), text.data() + text.size(), number).ptr ==
            text.data() + text.size()) {
        return ofNumber(static_cast<double>(number));
    }
    return deriveSeed(0, text) | 1U;
}

bool hasRepeats(const Column& key, const std::stop_token& stop) {
    const std::size_t filled = std::max(key.codes.size(), key.numbers.size()) - key.missing;
    if (key.isCoded()) {
        return key.levels.size() < filled;
    }
    const bool rises =
        key.missing == 0 &&
        std::ranges::adjacent_find(key.numbers, std::greater_equal()) == key.numbers.end();
    return !rises && distinctValues(key, missingCode, stop).size() < filled;
}

Table foldLines(Table lines, const PaymentRule& rule, const Column* time, const LineLabels& labels,
                const std::stop_token& stop) {
    lines.payments = rule;
    const auto key = rule.key.empty() ? std::nullopt : lines.find(rule.key);
    if (!key || !hasRepeats(lines.columns[*key], stop)) {
        return lines;
    }
    LineFolder folder(
        lines, rule, time != nullptr ? time->numbers.doubles() : std::span<const double>(), labels);
    const std::shared_ptr<Folding> folding = folder.findPayments(stop);
    if (!folding) {
        return lines;
    }
    std::vector<Column> columns(lines.columns.size());
    parallelFor(columns.size(), [&](std::size_t place) {
        throwIfStopped(stop);
        columns[place] = folder.fold(lines.columns[place], *folding);
    });
    if (std::optional<std::vector<double>> known = folder.labelTimes(*folding)) {
        const auto missing =
            std::ranges::count_if(*known, [](double moment) { return std::isnan(moment); });
        folding->labelTime = freeName(lines, foldedLabelTimeName(labels.column), "_");
        columns.push_back({.name = folding->labelTime,
                           .kind = time->kind,
                           .numbers = std::move(*known),
                           .missing = static_cast<std::size_t>(missing)});
    }
    lines.columns = std::move(columns);
    lines.rowCount = folding->lineOfPayment.size();
    lines.folding = folding;
    return lines;
}

} // namespace fraudlens
