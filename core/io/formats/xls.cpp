#include "core/base/error.h"
#include "core/io/formats/biff.h"
#include "core/io/formats/sheet.h"

#include <array>
#include <bit>
#include <map>
#include <string>
#include <vector>

namespace fraudlens::reading {
namespace {

// Debian 12's libraries give an xls cell only as it is shown, which loses clocks and takes amounts
// for dates. So its stored value is read here, by Microsoft's [MS-XLS].
enum RecordType : std::uint16_t {
    Formula = 0x06,
    DateMode = 0x22,
    Password = 0x2F,
    CodePage = 0x42,
    BoundSheet = 0x85,
    ShortNumbers = 0xBD,
    RichText = 0xD6,
    CellStyle = 0xE0,
    MergedCells = 0xE5,
    SharedTexts = 0xFC,
    SharedText = 0xFD,
    LongNumber = 0x203,
    OwnText = 0x204,
    TruthOrError = 0x205,
    FormulaText = 0x207,
    ShortNumber = 0x27E,
    NumberFormat = 0x41E,
    StartOfPart = 0x809
};

/// Where the sheets are, and what their cells' styles and strings stand for.
struct XlsBook {
    struct Listed {
        std::size_t offset = 0;
        bool hidden = false;
        std::string name;
    };

    void read(BiffRecord& record) {
        constexpr std::uint16_t excel97 = 0x600;
        switch (record.type()) {
        case StartOfPart:
            codePage = record.take<std::uint16_t>() == excel97 ? "" : "windows-1252";
            break;
        case CodePage:
            if (const auto page = record.take<std::uint16_t>();
                !codePage.empty() && page > 400 && page < 1300 && page != 1200) {
                codePage = "cp" + std::to_string(page);
            }
            break;
        case Password:
            encrypted = true;
            break;
        case DateMode:
            from1904 = record.take<std::uint16_t>() != 0;
            break;
        case NumberFormat: {
            std::string& code = formats[record.take<std::uint16_t>()];
            code = record.takeText(codePage.empty() ? record.take<std::uint16_t>()
                                                    : record.take<std::uint8_t>());
            break;
        }
        case CellStyle: {
            record.skip(2);
            const unsigned id = record.take<std::uint16_t>();
            styleIsDate.push_back(showsDate(id, formats[id]));
            break;
        }
        case BoundSheet: {
            Listed sheet{record.take<std::uint32_t>(), (record.take<std::uint8_t>() & 3U) != 0};
            if (const bool hasCells = record.take<std::uint8_t>() == 0; hasCells) {
                sheet.name = record.takeText(record.take<std::uint8_t>());
                sheets.push_back(std::move(sheet));
            }
            break;
        }
        case SharedTexts:
            for (record.skip(8); !record.ended();) {
                strings.push_back(record.takeText(record.take<std::uint16_t>()));
            }
            break;
        default:
            break;
        }
    }

    std::string codePage;
    bool encrypted = false;
    bool from1904 = false;
    std::map<unsigned, std::string> formats;
    std::vector<bool> styleIsDate;
    std::vector<Listed> sheets;
    std::vector<std::string> strings;
};

/// Thirty bits of an integer or of a double, and whether it is in hundredths.
double shortNumber(std::uint32_t bits) {
    const double value = (bits & 2U) != 0 ? std::bit_cast<std::int32_t>(bits & ~3U) / 4.0
                                          : std::bit_cast<double>(std::uint64_t{bits & ~3U} << 32U);
    return (bits & 1U) != 0 ? value / 100 : value;
}

std::string truthOrErrorText(bool isError, std::uint8_t value) {
    constexpr std::uint8_t notAvailable = 0x2A;
    return isError ? (value == notAvailable ? "#N/A" : "#VALUE!") : value != 0 ? "TRUE" : "FALSE";
}

class XlsCells {
public:
    XlsCells(const XlsBook& book, const TextSpool& spool, Sheet& sheet)
        : book_(book), spool_(spool), sheet_(sheet) {}

    void read(BiffRecord& record) {
        throwIfStopped(spool_.stop());
        switch (record.type()) {
        case LongNumber:
            takePlace(record);
            setNumber(record.take<double>());
            break;
        case ShortNumber:
        case ShortNumbers:
            for (takePlace(record); record.bytesLeft() >= 4; ++column_) {
                setNumber(shortNumber(record.take<std::uint32_t>()));
                style_ = record.take<std::uint16_t>();
            }
            break;
        case SharedText:
            takePlace(record);
            if (const std::size_t index = record.take<std::uint32_t>();
                index < book_.strings.size()) {
                sheet_.set(row_, column_, book_.strings[index]);
            } else {
                spool_.fail("the workbook is damaged: a cell's text is missing.");
            }
            break;
        case OwnText:
        case RichText:
            takePlace(record);
            [[fallthrough]];
        case FormulaText:
            sheet_.set(row_, column_, record.takeText(record.take<std::uint16_t>()));
            break;
        case TruthOrError: {
            takePlace(record);
            const auto [value, isError] = record.take<std::array<std::uint8_t, 2>>();
            sheet_.set(row_, column_, truthOrErrorText(isError != 0, value));
            break;
        }
        case Formula:
            takePlace(record);
            setResult(record.take<std::array<std::uint8_t, 8>>());
            break;
        case MergedCells:
            for (record.skip(2); !record.ended();) {
                const auto range = record.take<std::array<std::uint16_t, 4>>();
                sheet_.merge(range[0], range[1], range[2]);
            }
            break;
        default:
            break;
        }
    }

private:
    void takePlace(BiffRecord& record) {
        row_ = record.take<std::uint16_t>();
        column_ = record.take<std::uint16_t>();
        style_ = record.take<std::uint16_t>();
    }

    void setNumber(double value) {
        const bool date = style_ < book_.styleIsDate.size() && book_.styleIsDate[style_];
        sheet_.set(row_, column_,
                   date ? serialDateText(value, book_.from1904) : spool_.numberCell(value));
    }

    /// A result of text follows in a record of its own.
    void setResult(const std::array<std::uint8_t, 8>& bytes) {
        if (bytes[6] != 0xFF || bytes[7] != 0xFF) {
            setNumber(std::bit_cast<double>(bytes));
        } else if (bytes[0] == 1 || bytes[0] == 2) {
            sheet_.set(row_, column_, truthOrErrorText(bytes[0] == 2, bytes[2]));
        }
    }

    const XlsBook& book_;
    const TextSpool& spool_;
    Sheet& sheet_;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::size_t style_ = 0;
};

TableText xlsText(const ByteSource& file, TextSpool&& spool) {
    const std::string stream = workbookStream(file);
    XlsBook book;
    if (!visitRecords(stream, 0, book.codePage, [&](BiffRecord& record) { book.read(record); }) ||
        book.encrypted) {
        spool.fail("this Office file is encrypted, damaged or no workbook. Save its table as xlsx "
                   "or CSV, without a password.");
    }
    std::vector<Sheet> sheets;
    for (const auto& [offset, hidden, name] : book.sheets) {
        XlsCells cells(book, spool, sheets.emplace_back(name, hidden, spool));
        if (isWanted(spool, name) &&
            !visitRecords(stream, offset, book.codePage,
                          [&](BiffRecord& record) { cells.read(record); })) {
            spool.fail("the workbook is cut off or damaged.");
        }
    }
    return workbookText(std::move(sheets), std::move(spool));
}

} // namespace

TableSource xlsSource() {
    return {
        [](const ByteSource& file) { return file.start(8) == "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"; },
        xlsText};
}

} // namespace fraudlens::reading
