#include "core/base/error.h"
#include "core/base/format.h"
#include "core/io/delimited/text_stream.h"
#include "core/io/formats/table_source.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <memory>
#include <unicode/smpdtfmt.h>
#include <utility>

namespace fraudlens::reading {
namespace {

/// The lines of an ARFF file that are neither blank nor comments, trimmed.
class ArffLines {
public:
    ArffLines(const ByteSource& file, const std::optional<std::string>& encoding,
              std::size_t longest)
        : stream_(file, encoding), longest_(longest) {}

    /// Nothing at the end, or at a line that is too long.
    std::optional<std::string_view> next() {
        while (true) {
            std::size_t end = text_.find('\n', at_);
            while (end == std::string::npos && !stream_.ended() && text_.size() - at_ <= longest_) {
                text_.erase(0, std::exchange(at_, 0));
                stream_.fill(text_, text_.size(), std::max<std::size_t>(64 << 10, text_.size()));
                end = text_.find('\n');
            }
            if (at_ >= text_.size() || (end == std::string::npos && !stream_.ended())) {
                return std::nullopt;
            }
            end = std::min(end, text_.size());
            std::string_view line = std::string_view(text_).substr(at_, end - at_);
            at_ = end + 1;
            line = trimmed(++number_ == 1 && line.starts_with("\uFEFF") ? line.substr(3) : line);
            if (!line.empty() && line.front() != '%') {
                return line;
            }
            if (++passed_ > mostPassed) {
                return std::nullopt;
            }
        }
    }

    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] bool ended() const { return stream_.ended() && at_ >= text_.size(); }

private:
    static constexpr std::size_t mostPassed = 10'000'000;

    TextStream stream_;
    std::size_t longest_;
    std::string text_;
    std::size_t at_ = 0;
    std::size_t number_ = 0;
    std::size_t passed_ = 0;
};

/// Takes a quoted value, or else all up to one of `ends`, and the one separator after it.
std::string takeValue(std::string_view& rest, std::string_view ends) {
    rest = trimmed(rest);
    std::string value;
    if (!rest.empty() && (rest.front() == '\'' || rest.front() == '"')) {
        std::size_t at = 1;
        for (; at < rest.size() && rest[at] != rest.front(); ++at) {
            const bool escaped = rest[at] == '\\' && at + 1 < rest.size();
            at += escaped ? 1 : 0;
            value += escaped && rest[at] == 'n'   ? '\n'
                     : escaped && rest[at] == 't' ? '\t'
                                                  : rest[at];
        }
        rest.remove_prefix(std::min(at + 1, rest.size()));
    } else {
        const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
        value = trimmed(rest.substr(0, end));
        rest.remove_prefix(end);
    }
    rest = trimmed(rest);
    rest.remove_prefix(rest.starts_with(',') ? 1 : 0);
    return value;
}

class ArffReader {
public:
    ArffReader(const ByteSource& file, TextSpool& spool)
        : file_(file), spool_(spool),
          lines_(file, spool.stated().encoding, std::size_t{256} << 20U) {}

    void read() {
        bool inData = false;
        while (const std::optional<std::string_view> line = lines_.next()) {
            std::string_view rest = *line;
            if (inData) {
                readRow(rest);
            } else if (const std::string keyword = lowerCase(takeValue(rest, " \t"));
                       keyword == "@attribute") {
                readAttribute(rest);
            } else if (keyword == "@data" && !defaults_.empty()) {
                spool_.endRow();
                inData = true;
            } else if (keyword != "@relation") {
                fail("an @attribute is expected here, or @data after them.");
            }
        }
        if (!lines_.ended() || !inData) {
            fail(lines_.ended() ? "the file ends before its @data."
                                : "a line is past the limit of 256 MiB.");
        }
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { file_.fail(lines_.number(), cause); }

    void readAttribute(std::string_view rest) {
        const std::string name = takeValue(rest, " \t{");
        spool_.cell(name);
        defaults_.emplace_back("0");
        if (rest.starts_with('{')) {
            rest = rest.substr(1, rest.rfind('}') - 1);
            std::vector<std::string> values;
            while (!trimmed(rest).empty()) {
                values.push_back(takeValue(rest, ","));
            }
            defaults_.back() = values.empty() ? "" : values.front();
            // Two numbers are a flag, which is the same either way.
            if (values.size() > 2 && std::ranges::all_of(values, [](auto& value) {
                    return parseExact(value).has_value();
                })) {
                spool_.suggestKind(name, ColumnKind::Category);
            }
        } else if (const std::string type = takeValue(rest, " \t[%");
                   !isOneOf(type, "numeric real integer string date")) {
            fail(fmt::format("{} is of a type that no table can hold.", shortened(name)));
        } else if (const std::string pattern = takeValue(rest, "%");
                   lowerCase(type) == "date" && !pattern.empty()) {
            // Weka's patterns are Java's, which ICU shares.
            UErrorCode status = U_ZERO_ERROR;
            auto format = std::make_unique<icu::SimpleDateFormat>(
                icu::UnicodeString::fromUTF8(pattern), icu::Locale::getUS(), status);
            if (U_SUCCESS(status) != 0) {
                format->setTimeZone(*icu::TimeZone::getGMT());
                format->setLenient(0);
                datePatterns_[defaults_.size() - 1] = std::move(format);
            }
        }
    }

    /// A cell that does not follow its pattern stays as it is.
    void respellDates(std::vector<std::string>& cells) const {
        for (const auto& [column, format] : datePatterns_) {
            icu::ParsePosition read;
            const icu::UnicodeString text = icu::UnicodeString::fromUTF8(cells[column]);
            const double milliseconds = format->parse(text, read);
            if (read.getIndex() > 0 && read.getIndex() == text.length()) {
                cells[column] = dateTimeText(std::floor(milliseconds / 1000));
            }
        }
    }

    void readRow(std::string_view rest) {
        std::vector<std::string> cells;
        if (rest.starts_with('{')) {
            cells = defaults_;
            for (rest = trimmed(rest.substr(1)); !rest.empty() && rest.front() != '}';
                 rest = trimmed(rest)) {
                const std::optional<double> index = parseExact(takeValue(rest, " \t"));
                if (!index || *index < 0 || *index >= static_cast<double>(cells.size())) {
                    fail("a sparse row names no attribute that there is.");
                }
                cells[static_cast<std::size_t>(*index)] = takeValue(rest, ",}");
            }
        } else {
            // A row's weight, in braces, may follow its values.
            while (!trimmed(rest).empty() && cells.size() <= defaults_.size() &&
                   !trimmed(rest).starts_with('%') &&
                   (cells.size() < defaults_.size() || !trimmed(rest).starts_with('{'))) {
                cells.push_back(takeValue(rest, ",\t%"));
            }
        }
        if (cells.size() != defaults_.size()) {
            fail(fmt::format("the row has {}{} values, but there are {} attributes.",
                             cells.size() > defaults_.size() ? "at least " : "", cells.size(),
                             defaults_.size()));
        }
        respellDates(cells);
        for (const std::string& cell : cells) {
            spool_.cell(cell);
        }
        spool_.endRow();
    }

    const ByteSource& file_;
    TextSpool& spool_;
    ArffLines lines_;
    std::map<std::size_t, std::unique_ptr<icu::SimpleDateFormat>> datePatterns_;
    std::vector<std::string> defaults_; ///< What a sparse row leaves out.
};

bool isArff(const ByteSource& file) {
    const std::optional<std::string> encoding;
    ArffLines lines(file, encoding, 1024);
    const std::optional<std::string_view> first = lines.next();
    return first && lowerCase(first->substr(0, 9)) == "@relation";
}

} // namespace

TableSource arffSource() {
    return {isArff, [](const ByteSource& file, TextSpool&& spool) {
                ArffReader(file, spool).read();
                return std::move(spool).finish(TextSpool::FirstRow::IsHeader);
            }};
}

} // namespace fraudlens::reading
