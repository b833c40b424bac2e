#pragma once

#include "core/roles/roles.h"

namespace fraudlens {

/// The words for the classes, which follow the data: a churn table does not speak of frauds.
struct Wording {
    std::string positive = "positive"; ///< A noun: "Catches 1 fraud".
    std::string positives = "positives";
    std::string negatives = "others"; ///< A class name: "legitimate".
    std::string groups = "groups";    ///< "cards", "customers".
};

[[nodiscard]] Wording wordingFor(const Table& table, const Roles& roles);

} // namespace fraudlens
