#pragma once

#include "core/base/row.h"

#include <string>
#include <vector>

namespace fraudlens {

/// Which of a file's lines are one payment: those with one key that share their time, or whose
/// owner agrees while a status steps on.
struct PaymentRule {
    std::string
        key; ///< An id of the event. Empty if there is none, and then each line is a payment.
    bool stated = false; ///< Then one key is one payment, whatever else its lines hold.
    std::string status;  ///< Empty unless lines are steps.
    std::string owner;
    std::vector<std::string> laterSteps; ///< The statuses that no payment begins with.

    bool operator==(const PaymentRule&) const = default;
};

/// How a table's rows came from its file's lines.
struct Folding {
    std::vector<Row> paymentOfLine;   ///< `missingCode` for a line outside a part of the table.
    std::vector<Row> lineOfPayment;   ///< The one that stands for it.
    std::size_t corrected = 0;        ///< Payments that another file gave with other cells.
    std::size_t correctedByOrder = 0; ///< Those of them where neither file is the newer.
    std::string labelTime; ///< A column that was added, if later lines made payments positive.
};

} // namespace fraudlens
