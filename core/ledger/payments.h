#pragma once
// Deduplication: the lines of one payment, from overlapping files, items or later steps, become one
// row.

#include "core/roles/roles.h"

namespace fraudlens {

/// The same for an id in any file, whether it was read as a number or as text. 0 where it is
/// missing.
[[nodiscard]] std::uint64_t idHash(const Column& key, Row row);

/// A file's label, which folding must not lose.
struct LineLabels {
    std::string column;
    std::vector<std::uint8_t> labels; ///< As `labelsOf` gives them.
};

/// Of the column that folding adds, where later lines made payments positive.
[[nodiscard]] inline std::string foldedLabelTimeName(const std::string& label) {
    return label + " known at";
}

/// Whether any value of the column stands in two lines.
[[nodiscard]] bool hasRepeats(const Column& key, const std::stop_token& stop = {});

/// The earliest line stands for a payment, and a positive line makes it positive from that line's
/// time. `time` may be null, and `labels` empty. A table without such lines comes back as it is.
[[nodiscard]] Table foldLines(Table lines, const PaymentRule& rule, const Column* time,
                              const LineLabels& labels, const std::stop_token& stop = {});

} // namespace fraudlens
