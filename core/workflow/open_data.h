#pragma once

#include "core/base/grid.h"
#include "core/base/progress.h"
#include "core/features/overview.h"
#include "core/roles/findings.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// A table with its roles settled.
struct OpenData {
    DataChoices source;
    Roles roles;
    std::shared_ptr<const Dataset> data;
    /// These two are filled by `explore`.
    Overview overview;
    std::vector<Finding> findings;

    [[nodiscard]] const Table& table() const { return *data->table; }
};

[[nodiscard]] std::shared_ptr<const Table> readSource(const DataChoices& source,
                                                      const Progress& progress = {},
                                                      const std::stop_token& stop = {});

/// Columns that `entries` take scores from are no features: they may have seen the labels.
[[nodiscard]] OpenData assignRoles(std::shared_ptr<const Table> table, DataChoices source,
                                   std::span<const Entry> entries = {},
                                   const std::stop_token& stop = {});

void explore(OpenData& open, const std::stop_token& stop = {});

/// "284,807 rows · 492 frauds, 0.173%, 1 in 579 · 30 features".
[[nodiscard]] std::string dataHeadline(const Dataset& data);

/// "Label: Class = 1 · Amount: Amount · Time: Time".
[[nodiscard]] std::string rolesLine(const OpenData& open);

/// The amount summary for all rows and for each class; empty without an amount.
[[nodiscard]] Grid amountGrid(const OpenData& open);

} // namespace fraudlens
