#include "core/base/posix/open_file.h"
#include "core/io/batch_reader.h"
#include "core/io/formats/open_text.h"
#include "tests/support/text_tables.h"

#include <archive.h>
#include <archive_entry.h>

#include <fstream>
#include <unistd.h>

namespace fraudlens::test {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

/// `format` is "gz", "xz" or "zip".
std::string packed(std::string_view format, const Members& members) {
    std::string bytes(8 << 20, '\0');
    std::size_t used = 0;
    archive* const writer = archive_write_new();
    archive_write_set_format_by_name(writer, format == "zip" ? "zip" : "raw");
    if (format != "zip") {
        archive_write_add_filter_by_name(writer, format == "gz" ? "gzip" : "xz");
    }
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
    for (const auto& [name, content] : members) {
        archive_entry* const entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(writer, entry);
        archive_write_data(writer, content.data(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    bytes.resize(used);
    return bytes;
}

std::string payments(int rows) {
    return csvOf("amount,shop,class", rows, [](int row) {
        return fmt::format("{}.25,shop {},{}", row % 977, row % 13, row % 50 == 0 ? 1 : 0);
    });
}

TEST(Archives, GiveThePlainTable) {
    const TempFolder folder;
    const std::string csv = payments(20'000);
    const Table plain = tableOf(csv);
    for (const std::string& bytes :
         {packed("gz", {{"t", csv}}), packed("xz", {{"t", csv}}),
          packed("zip", {{"README.txt", "Hello"}, {"d/t.csv", csv}, {"__MACOSX/._t.csv", "x"}})}) {
        const Table table = readTable(folder.write("t", bytes));
        EXPECT_TRUE(contentOf(table) == contentOf(plain));
        EXPECT_EQ(table.fingerprint, plain.fingerprint);
        const auto cutOff = folder.write("t", bytes.substr(0, bytes.size() / 2));
        EXPECT_THAT(inputErrorOf([&] { return readTable(cutOff); }),
                    HasSubstr("cut off or damaged"));
    }
}

TEST(Archives, ADamagedByteNeverGivesAnotherTable) {
    const TempFolder folder;
    const std::string csv = payments(30);
    for (const char* format : {"gz", "xz", "zip"}) {
        const std::string bytes = packed(format, {{"t.csv", csv}});
        for (std::size_t place = 0; place < bytes.size(); ++place) {
            std::string damaged = bytes;
            damaged[place] ^= 1;
            std::string content = contentOf(tableOf(csv));
            inputErrorOf(
                [&] { return content = contentOf(readTable(folder.write("t", damaged))); });
            ASSERT_EQ(content, contentOf(tableOf(csv))) << format << " at " << place;
        }
    }
}

TEST(Archives, OfOtherThingsAreRefused) {
    EXPECT_THAT(faultOf(packed("zip", {{"a.csv", "x"}, {"b.csv", "y"}})),
                HasSubstr("several files: a.csv and b.csv"));
    EXPECT_THAT(faultOf(packed("zip", {{"[Content_Types].xml", "<x/>"}})),
                HasSubstr("as xlsx or CSV"));
    EXPECT_THAT(faultOf(packed("gz", {{"t", ""}})), HasSubstr("empty"));
}

TEST(Faults, NameThePlaceAndTheCause) {
    const TempFolder folder;
    EXPECT_THAT(inputErrorOf([&] { return readTable(folder / "absent.csv"); }),
                AllOf(HasSubstr("absent.csv"), HasSubstr("No such file")));
    EXPECT_THAT(inputErrorOf([&] { return readTable(folder.path()); }), HasSubstr("folder"));
    EXPECT_EQ(faultOf(""), "t.csv: the file is empty.");
    EXPECT_EQ(faultOf("\uFEFF \n\n"), "t.csv: the file is empty.");
    EXPECT_EQ(faultOf("a,b\n"), "t.csv: the file has a header but no rows.");
    EXPECT_THAT(faultOf(std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\0", 20)),
                HasSubstr("binary"));
    EXPECT_EQ(faultOf("a,b,c\n1,2,3\n4,5\n6,7,8\n"),
              "t.csv, line 3: the row has 2 cells, but the header has 3.");
    EXPECT_THAT(faultOf("a,b,c\n1,2,3,4\n"), HasSubstr("line 2: the row has 4 cells"));
    EXPECT_THAT(faultOf("a,b\n1,2,3\n4,5,6\n"), HasSubstr("line 2: the row has 3 cells"));
    EXPECT_THAT(faultOf("1,2\n3,4,5\n6,7,8\n"), HasSubstr("line 2: the row has 3 cells"));
    EXPECT_THAT(faultOf("a,b\n1,\"open\n2,x\n"), HasSubstr("line 2: a quote is opened"));
    EXPECT_THAT(faultOf("a,b\n1,\"x\" y\"\n"), HasSubstr("line 2: text follows"));
    EXPECT_THAT(faultOf(payments(200'000) + "1.5,sh"),
                AllOf(HasSubstr("line 200002"), HasSubstr("cut off")));
    EXPECT_THAT(faultOf(payments(100'000) + "1\n" + payments(100'000) + "1,2\n"),
                HasSubstr("line 100002"));
}

TEST(Limits, AreRefusedByName) {
    const std::string longCell((1 << 20) + 1, 'x');
    const auto wide = [](std::size_t columns) {
        return fmt::format("{0}\n{0}\n", fmt::join(std::vector(columns, 7), ";"));
    };
    EXPECT_EQ(tableOf(wide(10'000)).columns.size(), 10'000U);
    EXPECT_THAT(faultOf(wide(10'001)), HasSubstr("limit of 10,000 columns"));
    EXPECT_THAT(faultOf(payments(300) + std::string(3 << 20, ',') + "\n1,x,0\n"),
                HasSubstr("line 302: the row is past the limit of 10,000 columns"));
    EXPECT_EQ(faultOf("a,b\n1," + longCell.substr(1) + "\n"), "no error");
    for (const std::string& cell :
         {longCell, "\"" + longCell + "\"", "\"" + std::string(2 << 20, 'x'),
          std::string(5 << 20, ' ') + "\"x\""}) {
        EXPECT_THAT(faultOf(payments(300) + "1,x," + cell + "\n1,x,0\n"),
                    HasSubstr("line 302: a cell is longer than the limit of 1 MiB"));
    }
    const std::string archive = packed("gz", {{"t", payments(200'000)}});
    EXPECT_EQ(faultOf(archive, {.rows = 200'000}), "no error");
    EXPECT_THAT(faultOf(archive, {.rows = 199'999}), HasSubstr("limit of 199,999 rows"));
    EXPECT_THAT(faultOf(archive, {.memoryBytes = 2 << 20}), HasSubstr("2 MiB of memory"));
    EXPECT_THAT(faultOf("a,b\n1,2" + std::string(1 << 20, '\n'), {.rows = 1000}),
                HasSubstr("limit of 1,000 rows"));
}

TEST(LongReads, ReportProgressAndCanBeCancelled) {
    const TempFolder folder;
    const auto path = folder.write("t.csv", payments(400'000));
    std::vector<double> shares;
    EXPECT_EQ(readTable(path, {}, [&](double share) { shares.push_back(share); }).rowCount,
              400'000U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
    std::stop_source stop;
    const auto cancel = [&](double) { stop.request_stop(); };
    EXPECT_THROW(static_cast<void>(readTable(path, {}, cancel, stop.get_token())), Cancelled);
}

TEST(LongReads, NoticeAFileThatChanges) {
    const TempFolder folder;
    const auto path = folder / "t.csv";
    const std::string csv = payments(400'000);
    for (const Progress& change :
         std::vector<Progress>{[&](double) { std::filesystem::resize_file(path, 1000); },
                               [&](double) { std::ofstream(path, std::ios::app) << "1,x,0\n"; },
                               [&](double) { std::ofstream(path, std::ios::in) << "AMOUNT"; }}) {
        folder.write("t.csv", csv);
        last_write_time(path, last_write_time(path) - std::chrono::hours(1));
        EXPECT_THAT(inputErrorOf([&] { return readTable(path, {}, change); }),
                    HasSubstr("changed while it was being read"));
    }
}

const std::vector<ColumnSpec> trainedColumns = {{"shop", ColumnKind::Category},
                                                {"amount", ColumnKind::Number}};

reading::TableText textAt(const std::filesystem::path& path) {
    return reading::openText(path, {}, {}, {});
}

TEST(Batches, AreBoundedAndHoldWhatReadTableGives) {
    const TempFolder folder;
    const auto path = folder.write("t.csv", payments(600'000));
    const Table whole = readTable(path);
    BatchReader reader(textAt(path), trainedColumns, {{{"class"}, {"absent"}}});
    std::size_t rows = 0;
    while (const auto batch = reader.next()) {
        ASSERT_EQ(batch->firstRow, rows);
        ASSERT_THAT(namesOf(batch->table), ElementsAre("shop", "amount", "class"));
        EXPECT_LT(batch->cellText.size(), 5U << 20U);
        for (Row row = 0; row < batch->table.rowCount; row += 101) {
            ASSERT_EQ(batch->table.columns[0].text(row), whole.columns[1].text(rows + row));
            ASSERT_EQ(batch->table.columns[1].numbers[row], whole.columns[0].numbers[rows + row]);
            ASSERT_EQ(batch->cell(row, 1), whole.columns[1].text(rows + row));
        }
        rows += batch->table.rowCount;
    }
    EXPECT_EQ(rows, whole.rowCount);
}

TEST(Batches, KeepOriginalCellsAndTheTrainedKinds) {
    const TempFolder folder;
    const auto path = folder.write(
        "t.csv", "Amount;;shop;new\n 2,500 ;\"a \"\"b\"\"\";007;TRUE\n\nsoon;=1+1;7;n\n");
    std::vector<ColumnSpec> wanted = trainedColumns;
    wanted.push_back({"new", ColumnKind::Category, {"No", "Yes"}});
    const ReadOptions usual{.decimal = DecimalMark::Comma};
    BatchReader reader(textAt(path), wanted, {}, usual);
    const Batch batch = reader.next().value();
    EXPECT_THAT(reader.header(), ElementsAre("Amount", "", "shop", "new"));
    EXPECT_EQ(batch.cellText, " 2,500 a \"b\"007TRUEsoon=1+17n");
    EXPECT_EQ(contentOf(batch.table),
              "shop category: 007|7\namount number: 2.5|\nnew category: Yes|No\n");
    EXPECT_EQ(batch.table.columns[1].strays.at(0).line, 4U);
    EXPECT_FALSE(reader.next());
    EXPECT_THAT(cellsOf(readTableLike(path, wanted, {}, usual), 3), ElementsAre("Yes", "No"));
    EXPECT_THROW(BatchReader(textAt(path), wanted), AmbiguousFile);
    EXPECT_THAT(inputErrorOf([&] { return BatchReader(textAt(path), {{{"age"}}}).next(); }),
                HasSubstr("no column \"age\""));
}

TEST(Batches, TakeAConventionFromTheLastRow) {
    const TempFolder folder;
    const auto lineOf = [](int row) { return std::string(row < 500'000 ? "2,500;a" : "7,5;a"); };
    BatchReader reader(textAt(folder.write("t.csv", csvOf("amount;shop", 500'001, lineOf))),
                       trainedColumns, {}, {.decimal = DecimalMark::Point});
    EXPECT_EQ(reader.next()->table.columns[1].numbers.front(), 2.5);
}

TEST(TypedRows, AreReadLikeAFile) {
    EXPECT_THAT(splitLine("\"a,b\",1.5,\n"), ElementsAre("a,b", "1.5", ""));
    EXPECT_THAT(splitLine("a\t1,5\t2"), ElementsAre("a", "1,5", "2"));
    EXPECT_EQ(contentOf(makeRow(trainedColumns, Texts{" ?", "1,5"})),
              "shop category: \namount number: 1.5\n");
    EXPECT_EQ(inputErrorOf([] { return makeRow(trainedColumns, Texts{"a", "lots"}); }),
              "amount: \"lots\" is not a number.");
    EXPECT_THAT(inputErrorOf([] { return makeRow(trainedColumns, Texts{"a"}); }),
                HasSubstr("needs 2"));
}

TEST(Pipes, GiveTheirTableAgainToWhoeverKeptThem) {
    const auto filled = [](std::string_view text) {
        std::array<int, 2> ends{};
        EXPECT_EQ(::pipe(ends.data()), 0);
        EXPECT_TRUE(writeAll(ends[1], text));
        ::close(ends[1]);
        return ends[0];
    };
    const int first = filled("a,b\n1,2\n3,4\n");
    const std::filesystem::path path = "/dev/fd/" + std::to_string(first);
    const KeptPipes pipes;
    EXPECT_EQ(readTable(path, {}, {}, {}, {}, pipes).rowCount, 2U);
    EXPECT_EQ(readTable(path, {.header = false}, {}, {}, {}, KeptPipes(pipes)).rowCount, 3U);

    // Another pipe under the same path is not mistaken for the first.
    const int second = filled("a,b\n5,6\n");
    ::dup2(second, first);
    EXPECT_EQ(readTable(path).rowCount, 1U);
    ::close(first);
    ::close(second);
}

} // namespace
} // namespace fraudlens::test
