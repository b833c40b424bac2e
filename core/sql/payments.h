#pragma once

#include "core/sql/cells.h"

namespace fraudlens::sql {

/// Folds the lines of one payment as `foldLines` does, with window functions, so that every line
/// stays. Of lines that share their time, the one that the engine stores first stands for the rest.
class Payments {
public:
    /// Both must outlive it.
    Payments(const TrainedModel& model, Layers& layers);

    /// The first filled one among the lines of the payment's own time.
    [[nodiscard]] std::string cellOfPayment(const std::string& text);
    [[nodiscard]] std::string label();
    /// The time of the first positive line.
    [[nodiscard]] std::string positiveSince();

    /// 0 for a line that stands for its payment. Any other has a number of its own, which keeps it
    /// out of the others' windows.
    [[nodiscard]] const std::string& apart() const { return apart_; }
    /// The standing line's value, for each line of its payment.
    [[nodiscard]] std::string ofStandingLine(const std::string& value, const std::string& side);

private:
    [[nodiscard]] std::string overPayment(const std::string& aggregate) const;

    Cells lines_;
    std::string time_;
    std::string payment_; ///< What to partition by.
    std::string order_;   ///< NULL for a line of a later step.
    std::string apart_;
};

/// For a model that met each payment once: the event's time, in a term that stops the query where
/// two lines share their key and their time. History would count both.
[[nodiscard]] std::string timeOfLoneLine(Cells& cells, const std::string& key);

} // namespace fraudlens::sql
