#pragma once

#include "core/scoring/trained_model.h"
#include "core/sql/dialect.h"

namespace fraudlens::sql {

/// Reads a table's cells as the reader would, through their text, so that any column type serves.
/// Each result is the name of a term, which is NULL where the cell is missing.
class Cells {
public:
    Cells(const TrainedModel& model, Dialect engine, std::string_view table)
        : dialect(engine), layers(engine, table), model_(model) {}

    [[nodiscard]] std::string number(const std::string& column);
    [[nodiscard]] std::string present(const std::string& column);
    /// As `categoryKey` gives it.
    [[nodiscard]] std::string category(const std::string& column);
    /// The same for a history key, whose whole numbers lose their zeros in front.
    [[nodiscard]] std::string key(const std::string& column);
    /// The number that a text term spells, with a decimal point.
    [[nodiscard]] std::string numberIn(const std::string& text);
    /// A text term as `categoryKey` gives it.
    [[nodiscard]] std::string folded(const std::string& text, bool wholeNumbers);
    [[nodiscard]] const ColumnSpec& specOf(const std::string& column) const;
    /// 1, 0 or NULL.
    [[nodiscard]] std::string label();

    struct Moment {
        std::string time;
        std::string
            local; ///< By the clock in the cell. An expression, which may fail if it is used.
    };
    [[nodiscard]] Moment date(const std::string& column);
    [[nodiscard]] Moment eventTime();
    /// When the label became known: its own time if it has a later one, else the event's.
    [[nodiscard]] std::string labelTime();

    Dialect dialect;
    Layers layers;

private:
    /// By which the zone in its own column is ahead of UTC.
    [[nodiscard]] std::string zoneSeconds();
    [[nodiscard]] std::string clock(const std::string& column);

    const TrainedModel& model_;
};

} // namespace fraudlens::sql
