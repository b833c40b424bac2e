#include "core/base/format.h"
#include "core/io/formats/sheet.h"
#include "core/io/formats/xml_parts.h"
#include "core/table/words.h"

#include <cstdio>
#include <map>
#include <set>
#include <utility>

namespace fraudlens::reading {
namespace {

class OdsCells final : public XmlVisitor {
public:
    explicit OdsCells(const TextSpool& spool) : spool_(spool) {}

    std::vector<Sheet> sheets;

    void open(std::string_view name, std::span<const Attribute> attributes) override {
        // Comments and drawings hold text that is not the cell's.
        if (skipped_ > 0 || name == "annotation" || name == "frame" || name == "shapes") {
            ++skipped_;
        } else if (name == "table-cell" || name == "covered-table-cell") {
            openCell(attributes);
        } else if (name == "table-row") {
            rowRepeats_ = countOf(valueOf(attributes, "number-rows-repeated"), 1);
            column_ = 0;
        } else if (name == "table") {
            sheets.emplace_back(
                std::string(valueOf(attributes, "name")),
                hiddenStyles_.contains(std::string(valueOf(attributes, "style-name"))), spool_);
            wanted_ = isWanted(spool_, sheets.back().name());
            row_ = 0;
            columnsOfDurations_.clear();
        } else if (name == "table-column") {
            constexpr std::size_t mostColumns = 16'384;
            columnsOfDurations_.resize(
                std::min(mostColumns,
                         columnsOfDurations_.size() +
                             countOf(valueOf(attributes, "number-columns-repeated"), 1)),
                showsDuration(valueOf(attributes, "default-cell-style-name")));
        } else if (name == "time-style" && valueOf(attributes, "truncate-on-overflow") == "false") {
            durationFormats_.emplace(valueOf(attributes, "name"));
        } else if (name == "style") {
            style_ = valueOf(attributes, "name");
            formatOfStyle_[style_] = valueOf(attributes, "data-style-name");
        } else if (name == "table-properties" && valueOf(attributes, "display") == "false") {
            hiddenStyles_.insert(style_);
        } else if (name == "p") {
            shown_ += std::exchange(inParagraph_, true) || shown_.empty() ? "" : "\n";
        } else if (name == "s") {
            shown_.append(std::min<std::size_t>(countOf(valueOf(attributes, "c"), 1), 1000), ' ');
        } else if (name == "tab" || name == "line-break") {
            shown_ += name == "tab" ? '\t' : '\n';
        }
    }

    void text(std::string_view piece) override {
        if (inParagraph_ && skipped_ == 0) {
            shown_ += piece;
        }
    }

    void close(std::string_view name) override {
        if (skipped_ > 0) {
            --skipped_;
        } else if (name == "p") {
            inParagraph_ = false;
        } else if (name == "table-row") {
            row_ += rowRepeats_;
        } else if (name == "table-cell" || name == "covered-table-cell") {
            closeCell();
        }
    }

private:
    void openCell(std::span<const Attribute> attributes) {
        cellRepeats_ = countOf(valueOf(attributes, "number-columns-repeated"), 1);
        shown_.clear();
        stored_ = valueOf(attributes, "date-value");
        if (const std::size_t rows = countOf(valueOf(attributes, "number-rows-spanned"), 1);
            wanted_ && rows > 1) {
            sheets.back().merge(row_, row_ + rows - 1, column_);
        }
        if (const std::string_view number = valueOf(attributes, "value"); !number.empty()) {
            stored_ = spool_.numberCell(number);
        } else if (const std::string_view truth = valueOf(attributes, "boolean-value");
                   !truth.empty()) {
            stored_ = truth == "true" ? "TRUE" : "FALSE";
        } else if (const std::string time(valueOf(attributes, "time-value")); !time.empty()) {
            const std::string_view style = valueOf(attributes, "style-name");
            const bool isDuration =
                style.empty() ? column_ < columnsOfDurations_.size() && columnsOfDurations_[column_]
                              : showsDuration(style);
            const double days = daysIn(time);
            stored_ =
                isDuration || days >= 1 ? spool_.numberCell(days) : serialDateText(days, false);
        }
    }

    [[nodiscard]] bool showsDuration(std::string_view style) const {
        const auto format = formatOfStyle_.find(std::string(style));
        return format != formatOfStyle_.end() && durationFormats_.contains(format->second);
    }

    /// From "PT13H05M00S".
    [[nodiscard]] static double daysIn(std::string_view duration) {
        const double sign = duration.starts_with('-') ? -1 : 1;
        double days = 0;
        duration.remove_prefix(std::min(duration.size(), duration.find('T') + 1));
        for (const auto& [unit, perDay] : {std::pair('H', 24), {'M', 1440}, {'S', 86'400}}) {
            if (const std::size_t end = duration.find(unit); end != std::string_view::npos) {
                days += parseExact(duration.substr(0, end)).value_or(0) / perDay;
                duration.remove_prefix(end + 1);
            }
        }
        return sign * days;
    }

    void closeCell() {
        const std::string& cell = stored_.empty() || shown_.starts_with('#') ? shown_ : stored_;
        if (wanted_ && !trimmed(cell).empty()) {
            // One repeated cell can stand for billions.
            spool_.requireRoomFor(static_cast<double>(row_) + rowRepeats_, 0);
            spool_.requireRoomFor(static_cast<double>(rowRepeats_),
                                  static_cast<double>(cellRepeats_));
            spool_.requireMemory(static_cast<double>(rowRepeats_) * cellRepeats_ *
                                 (2 * cell.size() + 16));
            for (std::size_t copy = 0; copy < rowRepeats_ * cellRepeats_; ++copy) {
                sheets.back().set(row_ + copy / cellRepeats_, column_ + copy % cellRepeats_, cell);
            }
        }
        column_ += cellRepeats_;
    }

    const TextSpool& spool_;
    std::set<std::string> hiddenStyles_;
    std::set<std::string> durationFormats_;
    std::map<std::string, std::string> formatOfStyle_;
    std::vector<bool> columnsOfDurations_;
    std::string style_;
    bool wanted_ = false;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::size_t rowRepeats_ = 1;
    std::size_t cellRepeats_ = 1;
    std::string stored_;
    std::string shown_;
    bool inParagraph_ = false;
    int skipped_ = 0;
};

TableText odsText(const ByteSource& file, TextSpool&& spool) {
    OdsCells cells(spool);
    visitPart(file, "content.xml", spool, cells);
    return workbookText(std::move(cells.sheets), std::move(spool));
}

} // namespace

TableSource odsSource() {
    return {[](const ByteSource& file) {
                return zipHolds(file, "content.xml") && zipHolds(file, "mimetype");
            },
            odsText};
}

} // namespace fraudlens::reading
