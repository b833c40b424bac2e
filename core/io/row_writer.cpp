#include "core/io/row_writer.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/posix/open_file.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <fmt/format.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <archive.h>
#include <array>
#include <cmath>
#include <cstdio>
#include <fmt/compile.h>
#include <utility>

namespace fraudlens {
namespace {

constexpr std::size_t writtenBlockBytes = 1 << 20;

class TextWriter final : public RowWriter {
public:
    TextWriter(const Destination& destination, const CsvDialect& dialect)
        : RowWriter(dialect), file_(destination), text_(dialect.byteOrderMark ? "\uFEFF" : "") {}

    void cell(std::string_view text) override {
        appendCell(text_, text, dialect_.separator);
        text_ += dialect_.separator;
    }

    void endRow() override {
        text_.back() = '\n';
        if (text_.size() > writtenBlockBytes) {
            flush();
        }
    }

    void flush() override {
        file_.write(text_);
        text_.clear();
    }

    void commit() override {
        flush();
        file_.commit();
    }

private:
    OutputFile file_;

    std::string text_;
};

/// libxlsxwriter builds each part in a temporary file, and does not notice when that is cut off. A
/// whole part ends by closing its first element.
bool everyPartIsWhole(const OpenFile& workbook) {
    const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(zip.get());
    int status = archive_read_open_filename(zip.get(), workbook.path().c_str(), writtenBlockBytes);
    std::string block(writtenBlockBytes, '\0');
    for (archive_entry* part = nullptr;
         status == ARCHIVE_OK &&
         (status = archive_read_next_header(zip.get(), &part)) == ARCHIVE_OK;) {
        std::string closing;
        std::string tail;
        for (la_ssize_t got = 0;
             (got = archive_read_data(zip.get(), block.data(), block.size())) > 0;) {
            const std::string_view text(block.data(), static_cast<std::size_t>(got));
            if (const std::size_t first = text.find('<', 1) + 1; closing.empty()) {
                closing = fmt::format("</{}>", text.substr(first, text.find(' ', first) - first));
            }
            tail = tail.substr(tail.size() - std::min(tail.size(), closing.size())).append(text);
        }
        if (closing.empty() || !trimmed(tail).ends_with(closing)) {
            return false;
        }
    }
    return status == ARCHIVE_EOF;
}

class WorkbookWriter final : public RowWriter {
public:
    WorkbookWriter(const Destination& destination, const CsvDialect& dialect)
        : RowWriter(dialect), file_(destination), name_(destination.path.string()) {
        lxw_workbook_options options{.constant_memory = LXW_TRUE};
        book_.reset(workbook_new_opt(zip_.path().c_str(), &options));
        sheet_ = book_ ? workbook_add_worksheet(book_.get(), nullptr) : nullptr;
        check(sheet_ != nullptr ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
        worksheet_freeze_panes(sheet_, 1, 0);
    }

    void cell(std::string_view text) override {
        const lxw_col_t column = column_++;
        if (const std::optional<double> number = row_ > 0 ? plainNumber(text) : std::nullopt) {
            check(worksheet_write_number(sheet_, row_, column, *number, nullptr));
        } else if (!text.empty()) {
            check(worksheet_write_string(sheet_, row_, column, std::string(text).c_str(), nullptr));
        }
    }

    void endRow() override {
        ++row_;
        column_ = 0;
    }

    void commit() override {
        const bool rowsKept = std::fflush(sheet_->optimize_tmpfile) == 0 &&
                              std::ferror(sheet_->optimize_tmpfile) == 0;
        check(workbook_close(book_.release()));
        if (!rowsKept || !everyPartIsWhole(zip_)) {
            throw InputError(fmt::format("Cannot write {}: the temporary folder is full. Make room "
                                         "there, or write a CSV file.",
                                         name_));
        }
        std::string block(writtenBlockBytes, '\0');
        for (std::size_t done = 0; done < zip_.status().size; done += block.size()) {
            block.resize(zip_.readAt(done, block.data(), block.size()));
            file_.write(block);
        }
        file_.commit();
    }

private:
    /// A code with a zero or a plus in front, or with more digits than a spreadsheet keeps, is
    /// text.
    [[nodiscard]] std::optional<double> plainNumber(std::string_view cell) const {
        constexpr std::size_t keptDigits = 15;
        std::string text(trimmed(cell));
        if (text.find(dialect_.decimalComma ? '.' : ',') != std::string::npos) {
            return std::nullopt;
        }
        std::ranges::replace(text, ',', '.');
        const std::string_view digits =
            std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
        const std::size_t whole = std::min(digits.find_first_not_of("0123456789"), digits.size());
        const bool code = whole == 0 || whole > keptDigits ||
                          (whole > 1 && digits.front() == '0') ||
                          (whole + 1 < digits.size() && lowerCase(digits[whole]) == 'e' &&
                           isDigit(digits[whole + 1]));
        return code ? std::nullopt : parseExact(text);
    }

    void check(lxw_error error) const {
        if (error != LXW_NO_ERROR) {
            throw InputError(
                fmt::format("Cannot write {}: {}", name_,
                            error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE
                                ? "a sheet holds at most 1,048,576 rows. Write a CSV file instead."
                                : lxw_strerror(error)));
        }
    }

    OutputFile file_;
    std::string name_;

    OpenFile zip_ = OpenFile::inMemory();
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_{nullptr, lxw_workbook_free};
    lxw_worksheet* sheet_ = nullptr;
    lxw_row_t row_ = 0;
    lxw_col_t column_ = 0;
};

} // namespace

void RowWriter::number(double value) {
    std::array<char, 32> digits{};
    char* const end =
        std::isnan(value) ? digits.data() : fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
    std::replace(digits.data(), dialect_.decimalComma ? end : digits.data(), '.', ',');
    cell({digits.data(), end});
}

std::vector<std::string> appendColumns(std::vector<std::string>& header,
                                       const std::vector<std::string>& names) {
    std::vector<std::string> notes;
    for (const std::string& name : names) {
        for (std::string& earlier : header) {
            if (earlier == name) {
                std::string unused = "earlier_" + name;
                while (std::ranges::count(header, unused) > 0) {
                    unused.insert(0, "earlier_");
                }
                earlier = unused;
                notes.push_back(
                    fmt::format("The file's own column {} is written as {}.", name, unused));
            }
        }
        header.push_back(name);
    }
    return notes;
}

std::unique_ptr<RowWriter> makeRowWriter(const Destination& destination,
                                         const CsvDialect& dialect) {
    const std::string extension = lowerCase(destination.path.extension().string());
    if (isOneOf(extension, ".parquet .gz .xz .bz2 .zst .zip .xls .xlsm .xlsb .ods .arff .json "
                           ".jsonl .feather .orc .avro")) {
        throw InputError(fmt::format("Cannot write {}: rows are written as CSV or xlsx, not as {}.",
                                     destination.path.string(), extension));
    }
    if (extension == ".xlsx") {
        return std::make_unique<WorkbookWriter>(destination, dialect);
    }
    CsvDialect own = dialect;
    own.separator = extension == ".tsv" ? '\t' : dialect.separator;
    return std::make_unique<TextWriter>(destination, own);
}

} // namespace fraudlens
