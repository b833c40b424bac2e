#pragma once
// What a column's values say of it, whatever its name.

#include "core/roles/column_profile.h"

namespace fraudlens::guessing {

/// Whether most of its values are e-mail addresses.
[[nodiscard]] bool holdsAddresses(const Column& column);
/// Whether many of its values have several words, as names and messages do and ids do not.
[[nodiscard]] bool holdsPhrases(const Column& column);

} // namespace fraudlens::guessing
