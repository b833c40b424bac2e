#include "core/roles/findings.h"

#include "core/base/format.h"
#include "core/roles/picks.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

struct Repeats {
    std::size_t surplus = 0;
    std::size_t inPatterns = 0;
};

Repeats countRepeats(const Dataset& data, const std::stop_token& stop) {
    std::vector<std::uint32_t> sizes(data.firstEqualRow.size());
    forEachRow(data.rows.size(), stop,
               [&](Row index) { ++sizes[data.firstEqualRow[data.rows[index]]]; });
    Repeats repeats;
    for (const std::uint32_t size : sizes) {
        repeats.surplus += size > 1 && size <= Dataset::mostCopies ? size - 1 : 0;
        repeats.inPatterns += size > Dataset::mostCopies ? size : 0;
    }
    return repeats;
}

std::string rowsText(std::size_t count) {
    return formatCount(count, "row", "rows");
}

class FindingList {
public:
    FindingList(const Dataset& data, std::stop_token stop)
        : data_(data), table_(*data.table), roles_(data.roles), stop_(std::move(stop)) {}

    std::vector<Finding> list() && {
        addLabel();
        addConcerns(Concern::Leak, "leak");
        addTimeSeparation();
        addOddCells();
        addConcerns(Concern::Identifier, "identifier");
        addConcerns(Concern::RawTime, "raw-time");
        addGroup();
        addRepeats();
        addConcerns(Concern::Constant, "constant");
        if (const std::size_t lines = table_.titleLines; lines > 0) {
            add("title", "",
                fmt::format("{} above the table {} skipped.", formatCount(lines, "line", "lines"),
                            lines == 1 ? "was" : "were"));
        }
        if (table_.hadTotalRow) {
            add("total-row", "", "The last row holds the sums of the others, and was skipped.");
        }
        return std::move(findings_);
    }

private:
    void add(std::string kind, std::string column, std::string message,
             std::optional<Undo> undo = {}) {
        findings_.push_back(
            {std::move(kind), std::move(column), std::move(message), std::move(undo)});
    }

    void addLabel() {
        const Column* const label = labelColumn();
        if (!roles_.positive) {
            add("label", label != nullptr ? label->name : "",
                labelProblem(table_, roles_) +
                    (roles_.classes.size() >= 2 ? " Pick the positive one." : ""));
            return;
        }
        if (!roles_.choices.label && !label->unnamed &&
            !guessing::isLabelName(NameWords(label->name))) {
            RoleChoices without = roles_.choices;
            without.label = "";
            without.positive.reset();
            add("label", label->name,
                fmt::format("{} is only a guess at the label. {}", label->name,
                            roles_.columns[*roles_.label].reason),
                Undo{"It is no label", std::move(without)});
        }
        if (const std::size_t count = label->missing; count > 0) {
            add("unlabelled", label->name,
                fmt::format("{} with no {} {} left out of training and testing.", rowsText(count),
                            label->name, count == 1 ? "is" : "are"));
        }
    }

    void addConcerns(Concern concern, const std::string& kind) {
        std::vector<bool> wanted(table_.columns.size());
        std::vector<bool> refused(table_.columns.size(), !roles_.choices.features.empty());
        for (const auto* names : {&roles_.choices.features, &roles_.choices.keep}) {
            for (const std::string& name : *names) {
                wanted[table_.require(name)] = true;
            }
        }
        for (const std::string& name : roles_.choices.ignore) {
            refused[table_.require(name)] = true;
        }
        for (std::size_t column = 0; column < table_.columns.size(); ++column) {
            const ColumnRole& part = roles_.columns[column];
            if (part.concern != concern || (!part.feature && refused[column])) {
                continue;
            }
            const std::string& name = table_.columns[column].name;
            const std::string_view action =
                !part.feature    ? "is left out of the features"
                : wanted[column] ? "is a feature because you chose it"
                                 : "stays a feature, as no other column tells the classes apart";
            add(kind, name, fmt::format("{} {}. {}", name, action, part.objection),
                Undo{part.feature ? "Leave it out" : "Use as a feature",
                     withFeature(table_, roles_, column, !part.feature)});
        }
    }

    void addGroup() {
        if (!roles_.group || roles_.choices.group) {
            return;
        }
        const std::string& name = table_.columns[*roles_.group].name;
        RoleChoices without = roles_.choices;
        without.group = "";
        add("group", name,
            fmt::format("Rows with the same {} share a fold, so that a model is not tested on {} "
                        "that it has seen.{}",
                        name, data_.wording.groups,
                        roles_.columns[*roles_.group].feature ? "" : " It is no feature."),
            Undo{"Do not group", std::move(without)});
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
                add("mixed", column.name,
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
            add("stray-words", column.name,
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

    void addTimeSeparation() {
        constexpr std::size_t fewestRows = 5;
        if (data_.times.empty() || !data_.hasLabel()) {
            return;
        }
        constexpr double far = std::numeric_limits<double>::infinity();
        std::array earliest{far, far};
        std::array latest{-far, -far};
        std::array<std::size_t, 2> counts{};
        forEachRow(data_.rows.size(), stop_, [&](Row index) {
            const Row row = data_.rows[index];
            if (const double time = data_.times[row]; !std::isnan(time)) {
                const std::uint8_t side = data_.labels[row];
                earliest[side] = std::min(earliest[side], time);
                latest[side] = std::max(latest[side], time);
                ++counts[side];
            }
        });
        const bool positivesLater = latest[0] <= earliest[1];
        if (std::min(counts[0], counts[1]) >= fewestRows &&
            positivesLater != (latest[1] <= earliest[0])) {
            add("time-separation", table_.columns[*roles_.time].name,
                fmt::format("The classes do not overlap in time: every {} is {} than all the other "
                            "rows. Anything that changed over time will look like a sign of one, "
                            "so the scores will be too good.",
                            data_.wording.positive, positivesLater ? "later" : "earlier"));
        }
    }

    void addRepeats() {
        const Repeats repeats = countRepeats(data_, stop_);
        if (repeats.surplus > 0) {
            add("duplicates", "",
                fmt::format("{} of an earlier row, equal in every feature{}. By default copies "
                            "share a fold, so that none is tested on its twin.",
                            formatCount(repeats.surplus, "row is a copy", "rows are copies"),
                            data_.hasLabel() ? " and the label" : ""));
        }
        if (repeats.inPatterns > 0) {
            add("common-patterns", "",
                fmt::format("{} fall into sets of more than {} equal rows. These count as common "
                            "patterns, not as copies.",
                            rowsText(repeats.inPatterns), Dataset::mostCopies));
        }
        if (data_.conflictingRows > 0) {
            add("conflicting-labels", "",
                fmt::format("{} have the same features as a row of the other class. No model can "
                            "tell them apart.",
                            rowsText(data_.conflictingRows)));
        }
    }

    const Dataset& data_;
    const Table& table_;
    const Roles& roles_;
    std::stop_token stop_;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> listFindings(const Dataset& data, std::stop_token stop) {
    return FindingList(data, std::move(stop)).list();
}

std::size_t surplusCopies(const Dataset& data) {
    return countRepeats(data, {}).surplus;
}

} // namespace fraudlens
