#pragma once

#include "core/scoring/trained_model.h"
#include "core/sql/spelled_values.h"

namespace fraudlens::sql {

class Payments;

/// Reads a table's cells as the reader would, through their text, so that any column type serves.
/// Each result is the name of a term, which is NULL where the cell is missing.
class Cells {
public:
    /// With `lines`, each line of a payment has the payment's cells. All must outlive it.
    Cells(const TrainedModel& model, Layers& query, Payments* lines = nullptr)
        : dialect(query.dialect), layers(query), payments(lines), model_(model) {}

    [[nodiscard]] std::string number(const std::string& column);
    /// A text in the letter case of its cell.
    [[nodiscard]] std::string present(const std::string& column);
    /// As `categoryKey` gives it.
    [[nodiscard]] std::string category(const std::string& column);
    /// The same for a key, whose whole numbers lose their zeros in front.
    [[nodiscard]] std::string key(const std::string& column);
    /// The currency beside an amount.
    [[nodiscard]] std::string currency(const std::string& column);
    /// A text term as `categoryKey` gives it.
    [[nodiscard]] std::string folded(const std::string& text, bool wholeNumbers);
    /// A number as the app writes it.
    [[nodiscard]] std::string textOfNumber(const std::string& value);
    [[nodiscard]] const ColumnSpec& specOf(const std::string& column) const;

    [[nodiscard]] Moment date(const std::string& column);
    [[nodiscard]] Moment eventTime();
    /// The same for history, which must count each payment once.
    [[nodiscard]] std::string historyTime();
    /// 1, 0 or NULL.
    [[nodiscard]] std::string label();
    /// When the label became known: its own time if it has a later one, else the event's.
    [[nodiscard]] std::string labelTime();

    const Dialect& dialect;
    Layers& layers;
    Payments* const payments;

private:
    [[nodiscard]] CellText cell(const std::string& column);
    [[nodiscard]] std::string type(const std::string& column);
    /// Whether the engine has typed the column as numbers.
    [[nodiscard]] std::string isNumeric(const std::string& column);
    /// For such a column, the digits as the training file had them.
    [[nodiscard]] std::string typedDigits(const std::string& column, const std::string& text);
    [[nodiscard]] std::string unixTime(const std::string& column, double units);
    [[nodiscard]] std::string eventDay();
    /// By which the zone in its own column is ahead of UTC.
    [[nodiscard]] std::string zoneSeconds();

    const TrainedModel& model_;
};

} // namespace fraudlens::sql
