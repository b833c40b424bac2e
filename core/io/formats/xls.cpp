#include "core/io/delimited/encoding.h"
#include "core/io/formats/xls_formulas.h"

#include <freexl.h>

namespace fraudlens::reading {
namespace {

void readXlsCells(const void* book, Sheet& sheet, const TextSpool& spool) {
    unsigned rows = 0;
    unsigned short columns = 0;
    freexl_worksheet_dimensions(book, &rows, &columns);
    for (unsigned row = 0; row < rows; ++row) {
        for (unsigned short column = 0; column < columns; ++column) {
            FreeXL_CellValue cell{};
            if (freexl_get_cell_value(book, row, column, &cell) != FREEXL_OK ||
                cell.type == FREEXL_CELL_NULL) {
                continue;
            }
            sheet.set(row, column,
                      cell.type == FREEXL_CELL_INT       ? spool.numberCell(cell.value.int_value)
                      : cell.type == FREEXL_CELL_DOUBLE  ? spool.numberCell(cell.value.double_value)
                      : cell.value.text_value != nullptr ? cell.value.text_value
                                                         : "");
        }
    }
}

TableText xlsText(const ByteSource& file, TextSpool&& spool) {
    const OpenFile opened = file.asFile();
    const std::string path = opened.path();
    const void* handle = nullptr;
    const int status = freexl_open(path.c_str(), &handle);
    const std::unique_ptr<const void, int (*)(const void*)> book(handle, freexl_close);
    unsigned protection = FREEXL_BIFF_PLAIN;
    unsigned count = 0;
    if (status != FREEXL_OK ||
        freexl_get_info(handle, FREEXL_BIFF_PASSWORD, &protection) != FREEXL_OK ||
        protection == FREEXL_BIFF_OBFUSCATED ||
        freexl_get_info(handle, FREEXL_BIFF_SHEET_COUNT, &count) != FREEXL_OK) {
        spool.fail("this Office file is encrypted, damaged or no workbook. Save its table as xlsx "
                   "or CSV, without a password.");
    }
    std::vector<Sheet> sheets;
    for (unsigned place = 0; place < count; ++place) {
        const auto index = static_cast<unsigned short>(place);
        const char* name = nullptr;
        freexl_get_worksheet_name(handle, index, &name);
        Sheet& sheet = sheets.emplace_back(validUtf8(name != nullptr ? name : ""), false, spool);
        if (isWanted(spool, sheet.name()) &&
            freexl_select_active_worksheet(handle, index) == FREEXL_OK) {
            readXlsCells(handle, sheet, spool);
        }
    }
    addXlsFormulas(path, sheets, spool);
    return workbookText(std::move(sheets), std::move(spool));
}

} // namespace

TableSource xlsSource() {
    return {
        [](const ByteSource& file) { return file.start(8) == "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"; },
        xlsText};
}

} // namespace fraudlens::reading
