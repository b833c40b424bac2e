#pragma once
// Look-ahead bias: finds, from values and times alone, the columns that were not yet known at their
// row's time.

#include "core/roles/concerns.h"
#include "core/roles/guess_features.h"

namespace fraudlens::guessing {

/// Whether a column holds dates that were written after their row's event. One that was planned
/// then, such as an expiry or a departure, is not.
[[nodiscard]] bool isLaterDate(const Table& table, const Column& column, const Column& eventTime);

/// An objection, or none, for each column.
[[nodiscard]] std::vector<Objection> objectToFuture(const FeatureEvidence& evidence,
                                                    const Roles& roles);

} // namespace fraudlens::guessing
