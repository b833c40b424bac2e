#pragma once

#include "core/base/grid.h"
#include "core/explore/entity_view.h"
#include "core/explore/rings.h"

#include <functional>

namespace fraudlens {

/// "1,204 rows, 35 frauds (2.91%)".
[[nodiscard]] std::string countsText(const Dataset& data, std::size_t rows, std::size_t positives);

/// A condition about one feature, under the name that its chart has.
[[nodiscard]] std::string conditionWords(const Dataset& data, const Overview& overview,
                                         const std::string& condition);

/// Rows, positives, rate, lift and money, as a header and one line. Lift is the rate over that of
/// `whole`.
[[nodiscard]] Grid totalsGrid(const Dataset& data, const RowTotals& totals, const RowTotals& whole);

/// A line for each figure, and a column for all rows and for each class.
[[nodiscard]] Grid summaryGrid(const Dataset& data, const ClassSummaries& summaries);

/// A line for each of the row's cells, the label first, and for each derived feature.
[[nodiscard]] Grid rowGrid(const Dataset& data, Row row);

/// The columns of a table of groups. Each cell is made as it is asked for.
class GroupColumns {
public:
    GroupColumns(std::shared_ptr<const Dataset> data, std::shared_ptr<const GroupTable> table);

    [[nodiscard]] const GroupTable& table() const { return *table_; }
    [[nodiscard]] std::size_t size() const { return columns_.size(); }
    [[nodiscard]] const std::string& name(std::size_t column) const {
        return columns_[column].name;
    }
    [[nodiscard]] bool isKey(std::size_t column) const { return column < table_->keys.size(); }
    [[nodiscard]] std::string cell(const GroupTable::Line& line, std::size_t column) const;
    /// The places of the lines in this column's order. Ties keep theirs.
    [[nodiscard]] std::vector<std::uint32_t> sorted(std::size_t column, bool descending,
                                                    const std::stop_token& stop = {}) const;

private:
    struct Figure {
        std::string name;
        std::function<double(const GroupTable::Line&)> of;
        std::string (*format)(double) = nullptr;
    };

    std::shared_ptr<const Dataset> data_;
    std::shared_ptr<const GroupTable> table_;
    std::vector<Figure> columns_; ///< A key has only its name.
};

/// The first lines, for a terminal.
[[nodiscard]] std::string groupsText(const GroupColumns& columns);

/// "14 rings. 2 hubs join nobody."
[[nodiscard]] std::string ringsSentence(const Rings& rings, const RingRule& rule);

/// "Distinct card_number: 31 · merchant_id: 4".
[[nodiscard]] std::string linkedCountsText(const EntityView& view);

} // namespace fraudlens
