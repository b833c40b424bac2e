#include "core/ledger/payment_key.h"

#include "core/base/error.h"
#include "core/ledger/key_lines.h"
#include "core/ledger/payments.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fraudlens {
namespace {

constexpr std::size_t mostLinesOfAPayment = 20;
/// Of the repeated keys, those that must look like one payment; and those whose amounts must agree.
constexpr double nearlyAll = 0.95;
constexpr double allButAFew = 0.8;

bool isNamedAsId(const Column& column) {
    return !column.unnamed &&
           NameWords(column.name)
               .endsWith(hint::id, hint::uuid, hint::numbering, hint::key, hint::reference);
}

/// From 0 or 1 by steps of 1, under a name that does not speak of the event.
bool numbersTheLines(const Column& column) {
    const std::span<const double> values = column.numbers.doubles();
    const auto isStep = [](double one, double next) { return next != one + 1 && next > 1; };
    return !column.isCoded() && values.front() <= 1 && values.back() > 1 &&
           std::ranges::adjacent_find(values, isStep) == values.end() &&
           !(isNamedAsId(column) && NameWords(column.name).has(hint::event));
}

bool mayBeEventId(const Table& table, const Column& column) {
    constexpr std::size_t sampled = 2000;
    const NameWords name(column.name);
    if (column.kind == ColumnKind::DateTime || 20 * column.missing > table.rowCount ||
        name.owner() != nullptr || name.is(hint::rowId, hint::rowNumber) ||
        name.has(hint::postcode)) {
        return false;
    }
    if (column.isCoded()) {
        const auto some = std::span(column.levels).first(std::min(column.levels.size(), sampled));
        const auto isWords = [](const std::string& level) {
            return level.find(' ') != std::string::npos;
        };
        return mostLinesOfAPayment * column.levels.size() >= table.rowCount &&
               20 * std::ranges::count_if(some, isWords) <= std::ssize(some);
    }
    const auto some = column.numbers.doubles().first(std::min(table.rowCount, sampled));
    const auto isFraction = [](double value) { return value > std::floor(value) || value < 0; };
    const std::size_t fewest = table.rowCount / mostLinesOfAPayment;
    return std::ranges::none_of(some, isFraction) && !numbersTheLines(column) &&
           (isNamedAsId(column) ||
            (!asDates(table, column) && distinctValues(column, fewest).size() > fewest));
}

enum class KeyFit { None, Doubtful, Sure };

class KeyTest {
public:
    KeyTest(const Table& table, const Column& key, const Column& time, const Column* amount,
            const std::stop_token& stop)
        : table_(table), key_(key), time_(time), amount_(amount),
          keys_(key, time.numbers.doubles(), stop), rule_{key.name} {
        for (std::size_t place = 0; place < keys_.size(); ++place) {
            const std::span<const Row> lines = keys_[place];
            if (!std::ranges::all_of(
                    lines, [&](Row line) { return cellsAgree(time, lines.front(), line); })) {
                stepping_.push_back(lines);
            }
        }
    }

    [[nodiscard]] KeyFit judge() {
        const bool shareTheirTime =
            static_cast<double>(stepping_.size()) <= (1 - nearlyAll) * keys_.size();
        // Without an amount, only a clock makes one time more than chance.
        const bool hasClock = time_.kind == ColumnKind::DateTime && time_.hasClock;
        const bool amountsAgree = amount_ != nullptr ? sizesAgree(*amount_) : hasClock;
        if (shareTheirTime) {
            if (amountsAgree && (isNamedAsId(key_) || stepping_.empty()) && ownersAgree()) {
                return KeyFit::Sure;
            }
            return hasClock && ownersAgree() ? KeyFit::Doubtful : KeyFit::None;
        }
        if (!amountsAgree || amount_ == nullptr || !ownersAgree()) {
            return KeyFit::None;
        }
        if (findStatus() && findOwner()) {
            return KeyFit::Sure;
        }
        return isNamedAsId(key_) ? KeyFit::Doubtful : KeyFit::None;
    }

    /// Also for a stated key, whose later steps scoring must know.
    bool findStatus() {
        constexpr std::size_t mostSteps = 30;
        const auto status = std::ranges::find_if(table_.columns, [&](const Column& column) {
            return column.isCoded() && column.levels.size() <= mostSteps && !stepping_.empty() &&
                   stepsOn(column);
        });
        if (status == table_.columns.end()) {
            return false;
        }
        std::vector<std::array<std::size_t, 2>> asFirstAndLater(status->levels.size());
        for (const std::span<const Row> lines : stepping_) {
            for (const Row line : lines) {
                if (!status->isMissing(line)) {
                    ++asFirstAndLater[status->codes[line]]
                                     [time_.numbers[line] == time_.numbers[lines.front()] ? 0 : 1];
                }
            }
        }
        rule_.status = status->name;
        for (std::size_t level = 0; level < status->levels.size(); ++level) {
            if (asFirstAndLater[level][1] > 4 * asFirstAndLater[level][0]) {
                rule_.laterSteps.push_back(status->levels[level]);
            }
        }
        return true;
    }

    [[nodiscard]] const PaymentRule& rule() const { return rule_; }

private:
    template <class Agree>
    [[nodiscard]] double shareAgreeing(const Agree& agree) const {
        constexpr std::size_t sampled = 5000;
        double tried = 0;
        double agreeing = 0;
        for (std::size_t place = 0; place < keys_.size(); place += keys_.size() / sampled + 1) {
            const std::span<const Row> lines = keys_[place];
            ++tried;
            agreeing +=
                std::ranges::all_of(lines, [&](Row line) { return agree(lines.front(), line); })
                    ? 1
                    : 0;
        }
        return agreeing / tried;
    }

    [[nodiscard]] bool agrees(const Column& column) const {
        return shareAgreeing([&](Row one, Row other) { return cellsAgree(column, one, other); }) >=
               nearlyAll;
    }

    /// A chargeback's line may give the sum as a negative.
    [[nodiscard]] bool sizesAgree(const Column& amount) const {
        return shareAgreeing([&](Row one, Row other) {
                   return cellsAgree(amount, one, other) ||
                          amount.numbers[one] == -amount.numbers[other];
               }) >= allButAFew;
    }

    [[nodiscard]] static bool namesPayer(const Column& column) {
        const OwnerKind* kind = NameWords(column.name).owner();
        return kind != nullptr && (kind->owner == Owner::Person || kind->owner == Owner::Account ||
                                   kind->owner == Owner::Card);
    }

    [[nodiscard]] bool ownersAgree() const {
        return std::ranges::all_of(table_.columns, [&](const Column& column) {
            return !namesPayer(column) || agrees(column);
        });
    }

    bool findOwner() {
        constexpr std::size_t fewestOwners = 10;
        for (const bool byName : {true, false}) {
            for (const Column& column : table_.columns) {
                if (&column != &key_ && &column != amount_ && column.kind != ColumnKind::DateTime &&
                    (!byName || namesPayer(column)) && 2 * column.missing < table_.rowCount &&
                    distinctValues(column, fewestOwners).size() > fewestOwners && agrees(column)) {
                    rule_.owner = column.name;
                    return true;
                }
            }
        }
        return false;
    }

    /// Whether each later line has another value, and the values come in one order.
    [[nodiscard]] bool stepsOn(const Column& status) const {
        std::map<std::pair<std::uint32_t, std::uint32_t>, double> moves;
        double all = 0;
        for (const std::span<const Row> lines : stepping_) {
            for (std::size_t place = 1; place < lines.size(); ++place) {
                if (time_.numbers[lines[place]] != time_.numbers[lines[place - 1]]) {
                    ++moves[{status.codes[lines[place - 1]], status.codes[lines[place]]}];
                    ++all;
                }
            }
        }
        double onward = 0;
        for (const auto& [move, count] : moves) {
            const auto back = moves.find({move.second, move.first});
            onward += std::max(0.0, count - (back == moves.end() ? 0 : back->second));
        }
        return onward >= allButAFew * all;
    }

    const Table& table_;
    const Column& key_;
    const Column& time_;
    const Column* amount_;
    KeyLines keys_;
    std::vector<std::span<const Row>> stepping_; ///< Those of `keys_` whose times differ.
    PaymentRule rule_;
};

/// Those that are named as ids first.
std::vector<const Column*> eventIdCandidates(const Table& table, const Roles& roles) {
    constexpr std::size_t mostTried = 6;
    constexpr std::size_t mostLookedAt = 200;
    std::vector<const Column*> columns;
    for (const bool named : {true, false}) {
        for (std::size_t place = 0; place < std::min(table.columns.size(), mostLookedAt); ++place) {
            const Column& column = table.columns[place];
            if (columns.size() < mostTried && isNamedAsId(column) == named &&
                (named || roles.time) && roles.columns[place].role == Role::Feature &&
                mayBeEventId(table, column)) {
                columns.push_back(&column);
            }
        }
    }
    return columns;
}

/// Sets the table's rule, or its doubt.
void findRule(Table& table, const Roles& roles, const Column* time, const std::stop_token& stop) {
    const Column* amount = roles.amount ? &table.columns[*roles.amount] : nullptr;
    const Column* unique = nullptr;
    std::optional<PaymentRule> repeating;
    for (const Column* column : eventIdCandidates(table, roles)) {
        if (!hasRepeats(*column, stop)) {
            // An unnamed number may differ in every line and still be a measure.
            if (unique == nullptr && (isNamedAsId(*column) || column->isCoded())) {
                unique = column;
            }
        } else if (time != nullptr && !repeating && (unique == nullptr || isNamedAsId(*column))) {
            KeyTest test(table, *column, *time, amount, stop);
            const KeyFit fit = test.judge();
            if (fit == KeyFit::Sure) {
                repeating = test.rule();
            } else if (fit == KeyFit::Doubtful && table.doubtfulKey.empty()) {
                table.doubtfulKey = column->name;
            }
        }
    }
    if (unique != nullptr) {
        table.payments.key = unique->name;
        table.doubtfulKey = repeating ? repeating->key : "";
    } else if (repeating) {
        table.payments = *repeating;
        table.doubtfulKey.clear();
    }
}

} // namespace

Table paymentsOf(Table lines, const RoleChoices& choices, WithLabel withLabel,
                 const std::stop_token& stop) {
    if (choices.id &&
        (choices.id->empty() || (*choices.id == "none" && !lines.find(*choices.id)))) {
        return lines;
    }
    const Roles roles = guessEventRoles(lines, choices, WithLabel::No, stop);
    const std::shared_ptr<const Column> time =
        roles.time ? eventTime(borrowed(lines), roles.timeParts) : nullptr;
    if (choices.id) {
        const Column& key = lines.columns[lines.require(*choices.id)];
        lines.payments.key = key.name;
        if (time) {
            KeyTest test(lines, key, *time, nullptr, stop);
            test.findStatus();
            lines.payments = test.rule();
        }
        lines.payments.stated = true;
    } else {
        findRule(lines, roles, time.get(), stop);
    }
    const PaymentRule rule = lines.payments;
    if (rule.key.empty() || !hasRepeats(lines.columns[lines.require(rule.key)], stop)) {
        return lines;
    }
    LineLabels labels;
    if (const Roles labelled = guessEventRoles(lines, choices, withLabel, stop);
        labelled.positive && withLabel == WithLabel::Yes) {
        const Column& column = lines.columns[*labelled.label];
        labels = {column.name, labelsOf(column, labelled.labelRule, stop)};
    }
    // Moving the table leaves its columns, and so the time, where they are.
    return foldLines(std::move(lines), rule, time.get(), labels, stop);
}

} // namespace fraudlens
