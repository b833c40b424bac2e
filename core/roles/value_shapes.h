#pragma once
// What a column's values say of it, whatever its name.

#include "core/roles/column_profile.h"

namespace fraudlens::guessing {

/// Whether most of its values are e-mail addresses.
[[nodiscard]] bool holdsAddresses(const Column& column);
/// Whether many of its values have several words, as names and messages do and ids do not.
[[nodiscard]] bool holdsPhrases(const Column& column);
/// Whether most of its values are sentences.
[[nodiscard]] bool holdsMessages(const Column& column);

/// Whether it holds a few small whole numbers that grow rarer as they grow, as a count does.
[[nodiscard]] bool holdsCounts(const ColumnProfile& profile, const std::stop_token& stop);

/// Whether it holds whole numbers that were handed out to individuals. A quantity's neighbouring
/// values are about as common as each other, or else round ones are favoured; theirs are neither.
[[nodiscard]] bool holdsSerialNumbers(const ColumnProfile& profile, const std::stop_token& stop);

/// Whether two columns name the same parties, as the payers and payees of transfers do.
[[nodiscard]] bool nameSameParties(const Column& one, const Column& other,
                                   const std::stop_token& stop = {});

} // namespace fraudlens::guessing
