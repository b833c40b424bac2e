#pragma once

#include "core/base/format.h"

#include <string>
#include <vector>

namespace fraudlens {

/// What became of one file.
struct FileOutcome {
    enum class Kind { Payments, List, Lookup, Empty, Refused };

    std::string name;
    Kind kind = Kind::Payments;
    bool known = false; ///< The book had it already.
    bool withdrawn = false;
    std::size_t rows = 0;    ///< Payments, or a list's positives.
    std::size_t matched = 0; ///< Those of a list that name a payment.
    std::string remark;
};

/// What a delivery changed in a case book.
struct BookChanges {
    std::vector<FileOutcome> files;
    std::size_t added = 0; ///< Payments.
    std::size_t corrected = 0;
    std::size_t correctedByOrder = 0; ///< Where neither file is the newer.
    std::size_t overruled = 0;        ///< Lines of a new file that a newer one corrects.
    std::size_t relabelled = 0;
    std::size_t removed = 0;
    std::size_t newCases = 0;
    std::size_t droppedCases = 0; ///< Open ones that the newest facts no longer raise.
    std::size_t closedCases = 0;  ///< By a chargeback.
    std::size_t pastBudget = 0;   ///< Reviews that got no case.
    std::size_t blocked = 0;      ///< Payments that were not blocked before.
    std::vector<std::string> notes;
};

[[nodiscard]] inline std::string pastBudgetSentence(std::size_t alerts) {
    return formatCount(static_cast<double>(alerts), "alert is", "alerts are") +
           " past the day's budget, and left out of the cases.";
}

} // namespace fraudlens
