#include "core/base/format.h"
#include "core/base/posix/output_file.h"
#include "core/table/sheet_text.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <sys/resource.h>

#include <cmath>
#include <csignal>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

TEST(Format, ShowsFiguresAsPeopleReadThem) {
    EXPECT_EQ(formatCount(284807), "284,807");
    EXPECT_EQ(formatAmount(-19656.526), "-19,656.53");
    EXPECT_EQ(formatAmount(-0.001), "0.00");
    EXPECT_EQ(formatList(std::vector<std::string>{"mean, 7 days", "hour", "rate, 1 day"}),
              "mean, 7 days; hour; and rate, 1 day");
    EXPECT_EQ(formatPercent(492 / 284807.0), "0.173%");
    EXPECT_EQ(formatPercent(0.9999999), "99.99%");
    EXPECT_EQ(formatPercent(std::nullopt), "–");
    EXPECT_EQ(formatScore(0.99999101), "0.99999101");
    EXPECT_EQ(formatDate(1532476800), "2018-07-25");
}

TEST(Format, ExactTextReadsBackToTheSameValue) {
    EXPECT_TRUE(
        rc::check([](double value) { RC_ASSERT(parseExact(formatExact(value)) == value); }));
}

TEST(SheetText, DisarmsFormulasAndKeepsNumbers) {
    const std::vector<std::string> formulas{"=1+1", "@SUM(A1)", "-2+3", "+cmd|x", " =A1"};
    EXPECT_EQ(sheetLine(formulas), "'=1+1,'@SUM(A1),'-2+3,'+cmd|x,' =A1\n");
    const std::vector<std::string> plain{"-5.2",      "+3",       "-1e-05",
                                         "-1.234,50", "<b>x</b>", "a \"b\""};
    EXPECT_EQ(sheetLine(plain), "-5.2,+3,-1e-05,\"-1.234,50\",<b>x</b>,\"a \"\"b\"\"\"\n");
}

std::ptrdiff_t filesIn(const TempFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST(OutputFile, LeavesTheEarlierFileUntilCommitted) {
    const TempFolder folder;
    const auto path = folder.write("out.csv", "earlier");
    {
        OutputFile file({path});
        file.write("half");
        EXPECT_EQ(readBytes(path), "earlier");
    }
    EXPECT_EQ(readBytes(path), "earlier");
    EXPECT_EQ(filesIn(folder), 1);
    writeFile({path}, "later");
    EXPECT_EQ(readBytes(path), "later");
}

TEST(OutputFile, AFullDiskLeavesTheEarlierFileWhole) {
    const TempFolder folder;
    const auto path = folder.write("out.csv", "earlier");
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{10, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tiny);
    const std::string message = inputErrorOf([&] { writeFile({path}, std::string(100, 'x')); });
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(message, HasSubstr("out.csv"));
    EXPECT_EQ(readBytes(path), "earlier");
    EXPECT_EQ(filesIn(folder), 1);
}

TEST(OutputFile, NeverReplacesAnInputEvenThroughALink) {
    const TempFolder folder;
    const auto input = folder.write("in.csv", "data");
    std::filesystem::create_symlink(input, folder / "link.csv");
    EXPECT_THAT(inputErrorOf([&] { writeFile({folder / "link.csv", {input}}, "x"); }),
                HasSubstr("an input"));
    EXPECT_EQ(readBytes(input), "data");
}

TEST(OutputFile, NamesThePlaceAndTheCause) {
    const TempFolder folder;
    EXPECT_THAT(inputErrorOf([&] { writeFile({folder / "no/such.csv"}, "x"); }),
                HasSubstr("no/such.csv: No such file"));
    EXPECT_THAT(inputErrorOf([&] { writeFile({folder.path()}, "x"); }),
                HasSubstr("Is a directory"));
}

} // namespace
} // namespace fraudlens::test
