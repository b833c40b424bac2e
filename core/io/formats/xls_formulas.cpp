#include "core/io/formats/xls_formulas.h"

#include "core/io/delimited/encoding.h"

#include <gsf/gsf.h>

#include <cstring>
#include <map>

namespace fraudlens::reading {
namespace {

template <class Object>
std::unique_ptr<Object, void (*)(gpointer)> owned(Object* object) {
    return {object, g_object_unref};
}

/// The stream of Excel 97 and later; empty for the older ones.
std::string workbookStream(const std::string& path) {
    const auto file = owned(gsf_input_stdio_new(path.c_str(), nullptr));
    const auto container = owned(file ? gsf_infile_msole_new(file.get(), nullptr) : nullptr);
    const auto stream =
        owned(container ? gsf_infile_child_by_name(container.get(), "Workbook") : nullptr);
    if (!stream || gsf_input_size(stream.get()) > gsf_input_size(file.get())) {
        return {};
    }
    std::string bytes(static_cast<std::size_t>(gsf_input_size(stream.get())), '\0');
    return gsf_input_read(stream.get(), bytes.size(), reinterpret_cast<guint8*>(bytes.data())) !=
                   nullptr
               ? bytes
               : std::string();
}

/// Zero past the record's end.
template <class Value>
Value fieldAt(std::string_view record, std::size_t offset) {
    Value value{};
    if (offset + sizeof value <= record.size()) {
        std::memcpy(&value, record.data() + offset, sizeof value);
    }
    return value;
}

std::string stringAt(std::string_view record, std::size_t offset) {
    const bool wide = (fieldAt<std::uint8_t>(record, offset + 2) & 1U) != 0;
    const std::size_t size = std::size_t{fieldAt<std::uint16_t>(record, offset)} * (wide ? 2 : 1);
    std::string text;
    Decoder(wide ? "UTF-16LE" : "ISO-8859-1")
        .append(record.substr(std::min(offset + 3, record.size()), size), true, text);
    return text;
}

enum RecordType : std::uint16_t {
    Formula = 0x06,
    EndOfPart = 0x0A,
    DateMode = 0x22,
    BoundSheet = 0x85,
    CellStyle = 0xE0,
    TruthOrError = 0x205,
    FormulaText = 0x207,
    NumberFormat = 0x41E,
    StartOfPart = 0x809
};

/// Calls `visit` for the records of the part that starts at `offset`, but not of charts within it.
template <class Visit>
void visitRecords(std::string_view stream, std::size_t offset, const Visit& visit) {
    for (int depth = 0; offset + 4 <= stream.size();) {
        const auto type = fieldAt<std::uint16_t>(stream, offset);
        const std::string_view record =
            stream.substr(offset + 4, fieldAt<std::uint16_t>(stream, offset + 2));
        offset += 4 + record.size();
        depth += type == StartOfPart ? 1 : type == EndOfPart ? -1 : 0;
        if (depth <= 0) {
            return;
        }
        if (depth == 1) {
            visit(type, record);
        }
    }
}

std::string truthOrErrorText(bool isError, std::uint8_t value) {
    constexpr std::uint8_t notAvailable = 0x2A;
    return isError ? (value == notAvailable ? "#N/A" : "#VALUE!") : value != 0 ? "TRUE" : "FALSE";
}

} // namespace

void addXlsFormulas(const std::string& path, std::span<Sheet> sheets, const TextSpool& spool) {
    const std::string stream = workbookStream(path);
    bool from1904 = false;
    std::map<unsigned, std::string> formats;
    std::vector<bool> styleIsDate;
    std::vector<std::size_t> starts;
    visitRecords(stream, 0, [&](std::uint16_t type, std::string_view record) {
        if (type == DateMode) {
            from1904 = fieldAt<std::uint16_t>(record, 0) != 0;
        } else if (type == NumberFormat) {
            formats[fieldAt<std::uint16_t>(record, 0)] = stringAt(record, 2);
        } else if (type == CellStyle) {
            const unsigned id = fieldAt<std::uint16_t>(record, 2);
            styleIsDate.push_back(showsDate(id, formats[id]));
        } else if (type == BoundSheet) {
            starts.push_back(fieldAt<std::uint32_t>(record, 0));
        }
    });
    for (std::size_t place = 0; place < std::min(starts.size(), sheets.size()); ++place) {
        std::size_t row = 0;
        std::size_t column = 0;
        visitRecords(stream, starts[place], [&](std::uint16_t type, std::string_view record) {
            if (type == FormulaText) {
                sheets[place].set(row, column, stringAt(record, 0));
            }
            if (type != Formula && type != TruthOrError) {
                return;
            }
            row = fieldAt<std::uint16_t>(record, 0);
            column = fieldAt<std::uint16_t>(record, 2);
            const std::size_t style = fieldAt<std::uint16_t>(record, 4);
            const auto byte = [&](std::size_t offset) {
                return fieldAt<std::uint8_t>(record, offset);
            };
            if (type == TruthOrError) {
                sheets[place].set(row, column, truthOrErrorText(byte(7) != 0, byte(6)));
            } else if (fieldAt<std::uint16_t>(record, 12) != 0xFFFF) {
                const auto value = fieldAt<double>(record, 6);
                const bool date = style < styleIsDate.size() && styleIsDate[style];
                sheets[place].set(row, column,
                                  date ? serialDateText(value, from1904) : spool.numberCell(value));
            } else if (byte(6) == 1 || byte(6) == 2) {
                sheets[place].set(row, column, truthOrErrorText(byte(6) == 2, byte(8)));
            }
        });
    }
}

} // namespace fraudlens::reading
