#pragma once

#include "core/base/grouping.h"
#include "core/explore/overview.h"

namespace fraudlens {

/// A column whose values sort rows into groups.
struct GroupKey {
    NamedTerm named;
    std::shared_ptr<const Column> column;
    std::vector<std::uint32_t> codes; ///< For each row; missing cells have the last code.
    std::uint32_t codeCount = 0;

    [[nodiscard]] bool isMissing(Row row) const { return codes[row] == codeCount - 1; }
    /// Empty when it is missing.
    [[nodiscard]] std::string text(Row row) const;
};

/// The columns that name a card, a device or the like: the entities first.
[[nodiscard]] std::vector<std::size_t> ownerColumns(const Dataset& data);
/// The entities; or in a table that has none, as it has no time, the first few of those.
[[nodiscard]] std::vector<std::size_t> entityColumns(const Dataset& data);

/// All that rows can be grouped by: the entities, the other columns, then the derived features.
[[nodiscard]] std::vector<NamedTerm> groupingTerms(const Dataset& data);

/// The first entity, or else the column of a few values that parts the classes best.
[[nodiscard]] std::string usualGroupingName(const Dataset& data, const Overview& overview);

/// Numbers each column's values once, for whichever thread asks first.
class GroupKeys {
public:
    explicit GroupKeys(std::shared_ptr<const Dataset> data)
        : data_(std::move(data)), entityColumns_(entityColumns(*data_)) {}

    [[nodiscard]] const Dataset& data() const { return *data_; }
    [[nodiscard]] bool isEntity(std::string_view column) const;
    /// A name, or a call such as `hour(time)`. An unknown one is an InputError.
    [[nodiscard]] std::shared_ptr<const GroupKey> key(const std::string& name,
                                                      const std::stop_token& stop = {}) const;
    [[nodiscard]] const std::vector<std::shared_ptr<const GroupKey>>&
    entities(const std::stop_token& stop = {}) const;

    /// Of all rows, for each entity. A code is its group's place.
    [[nodiscard]] const std::vector<Grouping>& entityRows(const std::stop_token& stop = {}) const;

private:
    std::shared_ptr<const Dataset> data_;
    std::vector<std::size_t> entityColumns_;
    Cache cache_;
};

[[nodiscard]] RowTotals totalsOf(std::span<const Row> rows, const Dataset& data,
                                 const RowClasses& classes);

struct GroupTable {
    struct Line {
        std::uint32_t group = 0; ///< Its place in `grouping` and in `distinct`.
        RowTotals totals;
    };

    std::vector<std::shared_ptr<const GroupKey>> keys;
    /// Whether a line is several values of its one key, and not one value of each.
    bool ofRings = false;
    Grouping grouping;
    std::vector<Line> lines; ///< Most positives first, then most rows.
    /// The entities whose values are counted, and for each the count in each group.
    std::vector<std::shared_ptr<const GroupKey>> counted;
    std::vector<std::vector<std::uint32_t>> distinct;

    [[nodiscard]] Row firstRow(const Line& line) const { return grouping[line.group].front(); }
    /// One row for each value of the first key in the group.
    [[nodiscard]] std::vector<Row> members(const Line& line) const;
    /// One for each key. Together they find the line's rows.
    [[nodiscard]] std::vector<std::string> conditions(const Line& line) const;
};

/// Fills in the lines and the distinct counts of a table that has its keys and grouping.
void addUp(GroupTable& table, const GroupKeys& keys, const RowClasses& classes,
           const std::stop_token& stop = {});

[[nodiscard]] GroupTable groupRows(const GroupKeys& keys, const RowClasses& classes,
                                   std::span<const std::string> by, const RowSet& rows,
                                   const std::stop_token& stop = {});

} // namespace fraudlens
