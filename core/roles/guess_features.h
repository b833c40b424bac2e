#pragma once

#include "core/roles/column_profile.h"

namespace fraudlens::guessing {

/// What the user said of a column as a feature.
enum class Wish { None, Wanted, Ignored, Unlisted };

/// What is known once the other roles are settled.
struct FeatureEvidence {
    const Table& table;
    std::span<const ColumnProfile> profiles;
    std::span<const Wish> wishes;
    std::span<const std::uint8_t> labels; ///< As `labelsOf` gives them, or empty.
    const Column* time = nullptr;         ///< The event's.
    std::stop_token stop;
};

[[nodiscard]] bool isCompared(const Table& table, const RoleChoices& choices, std::size_t column);
/// Settles which columns are features, and says why.
void decideFeatures(const FeatureEvidence& evidence, Roles& roles);

} // namespace fraudlens::guessing
