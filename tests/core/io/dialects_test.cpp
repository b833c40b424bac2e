#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/io/delimited/cell_splitter.h"
#include "tests/support/text_tables.h"

namespace fraudlens::test {
namespace {

/// A random table in a random dialect, and the cells that reading it must give.
class RandomFile {
public:
    RandomFile(std::uint64_t seed, std::size_t rows) : random_(seed) {
        const std::size_t width = 2 + random_.below(6);
        Texts header;
        for (std::size_t column = 0; column < width; ++column) {
            kinds.push_back(column == 0 ? ColumnKind::Number
                                        : pick({ColumnKind::Number, ColumnKind::Category,
                                                ColumnKind::DateTime}));
            header.push_back(fmt::format("{} {}", pick({"sum", "größe", "a,b;c"}), column));
        }
        text = pick({"", "\uFEFF"});
        if (random_.below(4) == 0) {
            text += "Monthly export" + lineEnd_ + lineEnd_;
        }
        addLine(names = header);
        cells.resize(width);
        for (std::size_t row = 0; row < rows; ++row) {
            Texts written;
            for (std::size_t column = 0; column < width; ++column) {
                const bool missing = row > 0 && column > 0 && random_.below(10) == 0;
                const auto [spelled, value] = missing ? Spelling{pick({"", "NA", "?", "null"}), ""}
                                                      : spell(kinds[column], row);
                written.push_back(spelled);
                cells[column].push_back(value);
            }
            addLine(written);
            text += random_.below(30) == 0 ? lineEnd_ : "";
        }
    }

    std::string text;
    Texts names;
    std::vector<ColumnKind> kinds;
    std::vector<Texts> cells;

private:
    using Spelling = std::pair<std::string, std::string>;

    template <class Option>
    Option pick(std::initializer_list<Option> options) {
        return options.begin()[random_.below(options.size())];
    }

    Spelling spell(ColumnKind kind, std::size_t row) {
        if (kind == ColumnKind::Category) {
            const std::string word =
                pick({"plain", "a,b", "x;y|z", "two\nlines", "say \"hi\"", "5\" disk", "Zoë\r\nB"});
            return {word, word};
        }
        if (kind == ColumnKind::DateTime) {
            const auto day = row == 0 ? 28 : 1 + random_.below(28);
            const auto month = 1 + random_.below(12);
            return {fmt::format(fmt::runtime(dateFormat_), 2024, month, day),
                    fmt::format("2024-{:02}-{:02}", month, day)};
        }
        const auto whole = random_.below(pick({10U, 1000U, 1'000'000U}));
        std::string decimals(row == 0 ? 2 : random_.below(22), '0');
        std::ranges::generate(decimals, [&] { return static_cast<char>('0' + random_.below(10)); });
        const std::string sign = pick({"", "-"});
        std::string digits = std::to_string(whole);
        const double value = *parseExact(sign + digits + "." + decimals + "0");
        if (grouped_ && whole >= 1000) {
            digits.insert(digits.size() - 3, decimalComma_ ? "." : ",");
        }
        digits += decimals.empty() ? "" : (decimalComma_ ? "," : ".") + decimals;
        return {sign + currency_ + digits, numberText(value)};
    }

    void addLine(const Texts& written) {
        for (const std::string& cell : written) {
            text += &cell == written.data() ? "" : separator_ + padding_;
            if (!quoteAll_ && cell.find_first_of(separator_ + "\r\n") == std::string::npos) {
                text += cell;
                continue;
            }
            text += '"';
            for (const char letter : cell) {
                text.append(letter == '"' ? 2 : 1, letter);
            }
            text += '"';
        }
        text += lineEnd_;
    }

    Random random_;
    std::string separator_ = pick({",", ";", "\t", "|"});
    std::string lineEnd_ = pick({"\n", "\r\n", "\r"});
    std::string padding_ = pick({"", "", " "});
    std::string currency_ = pick({"", "", "€"});
    std::string dateFormat_ =
        pick({"{0}-{1:02}-{2:02}", "{2}/{1}/{0}", "{1}/{2}/{0}", "{2}.{1}.{0}"});
    bool quoteAll_ = pick({false, false, true});
    bool decimalComma_ = pick({false, true});
    bool grouped_ = pick({false, true});
};

void expectReadBack(const RandomFile& file) {
    const Table table = tableOf(file.text);
    ASSERT_EQ(namesOf(table), file.names);
    for (std::size_t column = 0; column < file.names.size(); ++column) {
        ASSERT_EQ(table.columns[column].kind, file.kinds[column]);
        ASSERT_EQ(cellsOf(table, column), file.cells[column]);
    }
}

TEST(Dialects, SmallTablesReadBack) {
    for (std::uint64_t seed = 0; seed < 1500 && !HasFailure(); ++seed) {
        const RandomFile file(seed, 1 + seed % 40);
        SCOPED_TRACE(file.text);
        EXPECT_NO_THROW(expectReadBack(file));
    }
}

TEST(Dialects, TablesOfManyBlocksReadBackOnAnyThreadCount) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        const RandomFile file(seed, 25'000);
        withThreads(1U << (seed % 4), [&] { expectReadBack(file); });
    }
}

TEST(Dialects, BlocksEndWhereTheSplitterEndsARecord) {
    Random random(1);
    for (int round = 0; round < 20'000; ++round) {
        std::string text(random.below(24), ' ');
        std::ranges::generate(text, [&] { return "aa,,\"\"\n\r "[random.below(9)]; });
        std::vector<std::size_t> ends = {0};
        try {
            std::vector<std::string_view> cells;
            for (reading::CellSplitter splitter(text, ','); !splitter.done();) {
                splitter.record(cells);
                ends.push_back(text.size() - splitter.rest().size());
            }
        } catch (const reading::LineFault&) {
            continue;
        }
        for (std::size_t cut = 0; cut <= text.size(); ++cut) {
            const std::size_t whole = reading::wholeRecords(text.substr(0, cut), ',');
            ASSERT_THAT(ends, testing::Contains(whole)) << text << " cut at " << cut;
            const auto later = std::ranges::upper_bound(ends, whole);
            ASSERT_TRUE(later == ends.end() || *later >= cut) << text << " cut at " << cut;
        }
    }
}

} // namespace
} // namespace fraudlens::test
