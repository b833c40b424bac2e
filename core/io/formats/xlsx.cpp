#include "core/base/format.h"
#include "core/io/formats/sheet.h"
#include "core/io/formats/xml_parts.h"

#include <map>

namespace fraudlens::reading {
namespace {

constexpr std::string_view bookPart = "xl/workbook.xml";

/// The parts that say where the sheets are, and what their cells' styles and strings stand for.
struct XlsxBook final : XmlVisitor {
    struct Listed {
        std::string name;
        std::string relation;
        bool hidden = false;
    };

    void open(std::string_view name, std::span<const Attribute> attributes) override {
        const auto value = [&](std::string_view key) {
            return std::string(valueOf(attributes, key));
        };
        if (name == "workbookPr") {
            from1904 |= value("date1904") == "1" || value("date1904") == "true";
        } else if (name == "sheet") {
            sheets.push_back({value("name"), value("id"), value("state").ends_with("idden")});
        } else if (name == "Relationship") {
            const std::string target = value("Target");
            parts[value("Id")] = parts[value("Type").substr(value("Type").rfind('/') + 1)] =
                target.starts_with('/') ? target.substr(1) : "xl/" + target;
        } else if (name == "numFmt") {
            formats.try_emplace(countOf(value("numFmtId"), 0), value("formatCode"));
        } else if (name == "xf" && inCellStyles) {
            const std::size_t id = countOf(value("numFmtId"), 0);
            styleIsDate.push_back(showsDate(static_cast<unsigned>(id), formats[id]));
        } else if (name == "si") {
            strings.emplace_back();
        }
        inCellStyles |= name == "cellXfs";
        inPhonetics |= name == "rPh";
        inText = name == "t" && !inPhonetics && !strings.empty();
    }

    void close(std::string_view name) override {
        inCellStyles &= name != "cellXfs";
        inPhonetics &= name != "rPh";
        inText = false;
    }

    void text(std::string_view piece) override {
        if (inText) {
            strings.back() += piece;
        }
    }

    bool from1904 = false;
    std::vector<Listed> sheets;
    std::map<std::string, std::string> parts; ///< By relation, and by kind.
    std::map<std::size_t, std::string> formats;
    std::vector<bool> styleIsDate;
    std::vector<std::string> strings;
    bool inCellStyles = false;
    bool inPhonetics = false;
    bool inText = false;
};

/// From 1, for a place such as AB12; 0 if it has no letters.
std::size_t columnIn(std::string_view place) {
    std::size_t column = 0;
    for (const char letter : place.substr(0, 4)) {
        column = letter >= 'A' && letter <= 'Z'
                     ? 26 * column + static_cast<std::size_t>(letter - 'A' + 1)
                     : column;
    }
    return column;
}

std::size_t rowIn(std::string_view place) {
    return XmlVisitor::countOf(
        place.substr(std::min(place.find_first_of("0123456789"), place.size())), 0);
}

class XlsxCells final : public XmlVisitor {
public:
    XlsxCells(const XlsxBook& book, const TextSpool& spool, Sheet& sheet)
        : book_(book), spool_(spool), sheet_(sheet) {}

    void open(std::string_view name, std::span<const Attribute> attributes) override {
        if (name == "c") {
            const std::size_t column = columnIn(valueOf(attributes, "r"));
            column_ = column > 0 ? column : column_ + 1;
            type_ = valueOf(attributes, "t");
            style_ = countOf(valueOf(attributes, "s"), 0);
            value_.clear();
            formula_ = false;
        } else if (name == "row") {
            row_ = std::max<std::size_t>(1, countOf(valueOf(attributes, "r"), row_ + 1));
            column_ = 0;
        } else if (name == "mergeCell") {
            const std::string_view range = valueOf(attributes, "ref");
            const std::string_view first = range.substr(0, range.find(':'));
            const std::size_t lastRow = rowIn(range.substr(first.size()));
            if (lastRow > 0) {
                sheet_.merge(rowIn(first) - 1, lastRow - 1, columnIn(first) - 1);
            }
        }
        formula_ |= name == "f";
        inPhonetics_ |= name == "rPh";
        inValue_ = name == "v" || (name == "t" && !inPhonetics_);
    }

    void text(std::string_view piece) override {
        if (inValue_) {
            value_ += piece;
        }
    }

    void close(std::string_view name) override {
        inValue_ = false;
        inPhonetics_ &= name != "rPh";
        if (name != "c" || row_ == 0 || column_ == 0) {
            return;
        }
        if (formula_ && value_.empty() && type_ != "str") {
            sheet_.noteFormulaWithoutValue();
        }
        if (type_ == "s") {
            const std::size_t index = countOf(value_, book_.strings.size());
            sheet_.set(row_ - 1, column_ - 1,
                       index < book_.strings.size() ? book_.strings[index] : std::string_view());
        } else {
            sheet_.set(row_ - 1, column_ - 1, cellText());
        }
    }

private:
    [[nodiscard]] std::string cellText() const {
        if (type_ == "b" && !value_.empty()) {
            return value_ == "0" || value_ == "false" ? "FALSE" : "TRUE";
        }
        const std::optional<double> number =
            type_.empty() || type_ == "n" ? parseExact(value_) : std::nullopt;
        if (!number) {
            return value_;
        }
        const bool date = style_ < book_.styleIsDate.size() && book_.styleIsDate[style_];
        return date ? serialDateText(*number, book_.from1904) : spool_.numberCell(value_);
    }

    const XlsxBook& book_;
    const TextSpool& spool_;
    Sheet& sheet_;
    std::size_t row_ = 0; ///< From 1, as is the column.
    std::size_t column_ = 0;
    std::string type_;
    std::size_t style_ = 0;
    std::string value_;
    bool formula_ = false;
    bool inValue_ = false;
    bool inPhonetics_ = false;
};

TableText xlsxText(const ByteSource& file, TextSpool&& spool) {
    XlsxBook book;
    visitPart(file, bookPart, spool, book);
    visitPart(file, "xl/_rels/workbook.xml.rels", spool, book);
    for (const char* kind : {"styles", "sharedStrings"}) {
        visitPart(file, std::string(book.parts[kind]), spool, book);
    }
    std::vector<Sheet> sheets;
    for (const auto& [name, relation, hidden] : book.sheets) {
        XlsxCells cells(book, spool, sheets.emplace_back(name, hidden, spool));
        if (isWanted(spool, name) && !visitPart(file, book.parts[relation], spool, cells)) {
            spool.fail("the workbook is damaged: it lacks the sheet \"" + name + "\".");
        }
    }
    return workbookText(std::move(sheets), std::move(spool));
}

} // namespace

TableSource xlsxSource() {
    return {[](const ByteSource& file) { return zipHolds(file, bookPart); }, xlsxText};
}

} // namespace fraudlens::reading
