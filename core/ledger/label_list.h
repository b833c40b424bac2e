#pragma once

#include "core/ledger/label.h"
#include "core/ledger/list_keys.h"

namespace fraudlens {

/// As readSecondFile, but a file without lines gives a table without columns.
[[nodiscard]] Table readList(const SecondFile& file, const ReadOptions& main,
                             const std::stop_token& stop = {});

/// A list of positives, such as chargebacks, ready to label any number of tables.
class LabelList {
public:
    /// Settles its rule against a table, whose event time may be null.
    [[nodiscard]] static LabelList settled(const Table& list, const SecondFile& file,
                                           const Table& table, const Column* time,
                                           const std::stop_token& stop = {});

    /// Reads it by the rule of the like list among those that a model was trained with, if there is
    /// one.
    [[nodiscard]] static LabelList likeTrained(const Table& list, const SecondFile& file,
                                               std::span<const Addition> trained);

    [[nodiscard]] const Addition& summary() const { return summary_; }
    [[nodiscard]] const ListRule& rule() const { return summary_.list; }
    [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
    /// Of all its lines, positive or not.
    [[nodiscard]] std::span<const double> reportDates() const { return dates_; }

    /// Merges its positives into a label for each of the table's rows. `used` gathers, over any
    /// number of tables, which of its keys named a row.
    Addition mergeInto(std::span<Label> labels, const Table& table, std::vector<bool>& used,
                       const std::stop_token& stop) const;

    /// Its positives by `listKeyHashes`.
    [[nodiscard]] std::unordered_map<std::uint64_t, Label> positivesByHash() const;

private:
    LabelList(const Table& list, ListRule rule);
    [[nodiscard]] std::vector<bool> positiveLines(const Table& list);

    Addition summary_; ///< What does not depend on a table.
    std::string fingerprint_;
    std::optional<ListIndex> index_;
    std::vector<Label> ofKey_;
    std::vector<double> dates_;
};

/// Adds the label of all the lists, and its time if any has dates. Rows that none names are
/// negative. `used` has a place for each list, as in `mergeInto`.
void addLabels(Table& table, std::span<const LabelList> lists, std::span<std::vector<bool>> used,
               const std::stop_token& stop = {});

/// The midnight by which lists that are kept up would have had a newer date; never without dates.
[[nodiscard]] double listedUntil(std::span<const LabelList> lists);
[[nodiscard]] double listedUntil(std::span<const double> dates);

} // namespace fraudlens
