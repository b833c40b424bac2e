#include "core/roles/findings.h"

#include "core/base/format.h"
#include "core/roles/currencies.h"
#include "core/roles/source_findings.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

std::string rowsText(std::size_t count) {
    return formatCount(count, "row", "rows");
}

class FindingList {
public:
    FindingList(const Table& table, const Roles& roles)
        : table_(table), roles_(roles), findings_(sourceFindings(table)) {}

    std::vector<Finding> list() && {
        addLabel();
        addPayments();
        addConcerns(Concern::Leak, FindingKind::Leak);
        addConcerns(Concern::Future, FindingKind::Leak);
        addConcerns(Concern::Score, FindingKind::Score);
        addOrdinaryScores();
        addOddCells();
        addConcerns(Concern::Identifier, FindingKind::Identifier);
        addConcerns(Concern::RawTime, FindingKind::RawTime);
        addStandIns();
        addConcerns(Concern::Constant, FindingKind::Constant);
        addCurrencies();
        addAmountRule();
        return std::move(findings_);
    }

private:
    void add(FindingKind kind, std::string column, std::string message,
             std::optional<Undo> undo = {}) {
        findings_.push_back({kind, std::move(column), std::move(message), std::move(undo)});
    }

    void addLabel() {
        const Column* const label = labelColumn();
        if (!roles_.positive) {
            add(FindingKind::Label, label != nullptr ? label->name : "",
                labelProblem(table_, roles_) +
                    (roles_.classes.size() >= 2 ? " Pick the positive one." : ""));
            return;
        }
        if (roles_.labelIsDoubtful) {
            RoleChoices without = roles_.choices;
            without.label = "";
            without.positive.reset();
            without.negative.reset();
            add(FindingKind::Label, label->name,
                fmt::format("{} is only a guess at the label. {}", label->name,
                            roles_.columns[*roles_.label].reason),
                Undo{"It is not the label", std::move(without)});
        }
        if (roles_.uninspected > 0) {
            RoleChoices asClass = roles_.choices;
            asClass.unlabelled = "";
            add(FindingKind::Unlabelled, label->name,
                fmt::format("\"{}\" marks {} that nobody inspected. They are left out of training "
                            "and testing.",
                            shortened(roles_.labelRule.unlabelled), rowsText(roles_.uninspected)),
                Undo{"It is a class", std::move(asClass)});
        }
        if (const std::size_t count = label->missing; roles_.labelRule.blankIsNegative) {
            add(FindingKind::Label, label->name,
                fmt::format("{} holds only {}, so the {} where it is empty count as negative.",
                            label->name, *roles_.positive, rowsText(count)));
        } else if (count > 0) {
            add(FindingKind::Unlabelled, label->name,
                fmt::format("{} whose {} is empty {} left out of training and testing.",
                            rowsText(count), label->name, count == 1 ? "is" : "are"));
        }
    }

    void addConcerns(Concern concern, FindingKind kind) {
        // The last place is for the names of history features.
        const std::size_t count = table_.columns.size();
        std::vector<bool> wanted(count + 1);
        std::vector<bool> refused(count + 1, !roles_.choices.features.empty());
        for (const auto* names : {&roles_.choices.features, &roles_.choices.keep}) {
            for (const std::string& name : *names) {
                wanted[table_.find(name).value_or(count)] = true;
            }
        }
        for (const std::string& name : roles_.choices.ignore) {
            refused[table_.find(name).value_or(count)] = true;
        }
        for (std::size_t column = 0; column < table_.columns.size(); ++column) {
            const ColumnRole& part = roles_.columns[column];
            if (part.concern != concern || (!part.feature && refused[column])) {
                continue;
            }
            const std::string& name = table_.columns[column].name;
            const std::string_view action =
                part.freeText   ? "is not a feature itself, but a model may use its length and its "
                                  "shares of digits and capitals"
                : !part.feature ? "is left out of the features"
                : wanted[column] ? "is a feature because you chose it"
                                 : "stays a feature, as no other column tells the classes apart";
            add(kind, name, fmt::format("{} {}. {}", name, action, part.objection),
                Undo{part.feature ? "Leave it out" : "Use as a feature",
                     withFeature(table_, roles_, column, !part.feature)});
        }
    }

    void addOrdinaryScores() {
        for (const std::string& name : roles_.choices.scores) {
            const std::size_t column = table_.find(name).value_or(table_.columns.size());
            if (column < table_.columns.size() && roles_.columns[column].feature &&
                roles_.columns[column].concern == Concern::None) {
                add(FindingKind::Score, table_.columns[column].name,
                    fmt::format(
                        "{} is compared as a score and stays a feature of the models, as it "
                        "looks like an ordinary column.",
                        table_.columns[column].name),
                    Undo{"Leave it out", withFeature(table_, roles_, column, false)});
            }
        }
    }

    void addCurrencies() {
        const std::optional<Currencies> mixed = mixedCurrencies(table_, roles_);
        if (!mixed || !roles_.choices.rates.empty()) {
            return;
        }
        const Column& amount = table_.columns[*roles_.amount];
        RoleChoices one = roles_.choices;
        one.currency = "";
        add(FindingKind::Currencies, amount.name,
            fmt::format(
                "{} is in several currencies, which are never added up: {}. For savings, "
                "state their rates under Columns, or with --rates.",
                amount.name,
                mixed->totals(paidAmounts(amount, roles_.amountRule), firstRows(table_.rowCount))),
            Undo{"It is in one currency", std::move(one)});
    }

    void addPayments() {
        RoleChoices other = roles_.choices;
        if (const auto& folding = table_.folding) {
            std::string message = fmt::format(
                "{} are {}: lines with the same {} count once{}.",
                formatCount(table_.lineCount(), "line", "lines"),
                formatCount(table_.rowCount, "payment", "payments"), table_.payments.key,
                table_.payments.status.empty()
                    ? ""
                    : ", as they were at their first " + table_.payments.status);
            if (folding->corrected > 0) {
                message +=
                    fmt::format(" A newer file corrects {}.", formatCount(folding->corrected));
            }
            if (folding->correctedByOrder > 0) {
                message +=
                    fmt::format(" For {}, neither file is newer, so the one given later is used.",
                                formatCount(folding->correctedByOrder));
            }
            other.id = "";
            add(FindingKind::Payments, table_.payments.key, message,
                Undo{"Keep every line", std::move(other)});
        } else if (!table_.doubtfulKey.empty()) {
            other.id = table_.doubtfulKey;
            add(FindingKind::Payments, table_.doubtfulKey,
                fmt::format("Are the lines with the same {} one payment? It is not certain, so "
                            "every line is kept.",
                            table_.doubtfulKey),
                Undo{"They are one payment", std::move(other)});
        } else if (roles_.choices.id == "") {
            other.id.reset();
            add(FindingKind::Payments, "", "Every line counts as a payment, as you chose.",
                Undo{"Fold repeated lines", std::move(other)});
        }
    }

    void addAmountRule() {
        const double unit = roles_.amountRule.unit;
        if (unit == 1) {
            return;
        }
        const std::string& name = table_.columns[*roles_.amount].name;
        if (unit < 0) {
            add(FindingKind::Amount, name,
                fmt::format("Purchases are negative in {}, so their size counts.", name));
        }
        if (std::abs(unit) > 1) {
            add(FindingKind::Amount, name,
                fmt::format("{} is in cents. Money is shown in whole currency.", name));
        }
    }

    void addStandIns() {
        for (const StandIn& standIn : roles_.standIns) {
            const std::string& name = table_.columns[*roles_.group].name;
            add(FindingKind::StandIn, name,
                fmt::format("\"{}\" appears in {} of {} but is a placeholder, so those rows are "
                            "not grouped.",
                            shortened(standIn.value), rowsText(standIn.count), name));
        }
    }

    [[nodiscard]] Undo readAs(const Column& column, ColumnKind kind, std::string label) const {
        ReadOptions options = table_.stated;
        options.kinds[column.name] = kind;
        return {std::move(label), std::nullopt, std::move(options)};
    }

    void addOddCells() {
        constexpr std::size_t straysShown = 5;
        for (const Column& column : table_.columns) {
            if (column.mostlyNumbers && &column != labelColumn()) {
                add(FindingKind::Mixed, column.name,
                    fmt::format("{} holds mostly numbers, but so many words that it is read as {}.",
                                column.name,
                                column.kind == ColumnKind::Text ? "text" : "a category"),
                    readAs(column, ColumnKind::Number, "Read as numbers"));
            }
            if (column.strayCount == 0) {
                continue;
            }
            std::vector<std::string> shown;
            for (const StrayCell& stray :
                 std::span(column.strays).first(std::min(straysShown, column.strays.size()))) {
                shown.push_back(fmt::format("\"{}\" on line {}", stray.text, stray.line));
            }
            if (column.strayCount > shown.size()) {
                shown.push_back(formatCount(column.strayCount - shown.size()) + " more");
            }
            const bool one = column.strayCount == 1;
            add(FindingKind::StrayWords, column.name,
                fmt::format("{} of {} {} no {} and {} as missing: {}.",
                            formatCount(column.strayCount, "cell", "cells"), column.name,
                            one ? "holds" : "hold",
                            column.kind == ColumnKind::Number ? "number" : "date",
                            one ? "counts" : "count", formatList(shown)),
                readAs(column, ColumnKind::Category, "Read as a category"));
        }
    }

    [[nodiscard]] const Column* labelColumn() const {
        return roles_.label ? &table_.columns[*roles_.label] : nullptr;
    }

    const Table& table_;
    const Roles& roles_;
    std::vector<Finding> findings_;
};

} // namespace

std::string_view nameOf(FindingKind kind) {
    constexpr auto names = std::to_array<std::string_view>({"label",
                                                            "unlabelled",
                                                            "leak",
                                                            "time-separation",
                                                            "unripe",
                                                            "stray-date",
                                                            "empty-stretch",
                                                            "thin-day",
                                                            "score",
                                                            "payments",
                                                            "amount",
                                                            "currencies",
                                                            "rounded",
                                                            "second-file",
                                                            "sheet",
                                                            "left-out",
                                                            "mixed",
                                                            "stray-words",
                                                            "identifier",
                                                            "raw-time",
                                                            "group",
                                                            "stand-in",
                                                            "history",
                                                            "duplicates",
                                                            "title",
                                                            "total-row",
                                                            "common-patterns",
                                                            "conflicting-labels",
                                                            "constant"});
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Finding> columnFindings(const Table& table, const Roles& roles) {
    std::vector<Finding> findings = FindingList(table, roles).list();
    std::ranges::stable_sort(findings, {}, &Finding::kind);
    return findings;
}

} // namespace fraudlens
