#include "core/io/read_table.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

TEST(SpreadsheetHabits, ALastRowOfSumsIsSkipped) {
    for (const char* csv :
         {"id,amount,fraud\n1,2.5,0\n2,4,1\n3,1,1\n4,3,0\nTotal,10.5,2\n",
          "shop,amount,fraud\na,2.5,0\nb,4,1\na,1,1\nb,3,0\nGrand total:,10.5,\n"}) {
        const Table table = readTableText("t.csv", csv);
        EXPECT_TRUE(table.hadTotalRow);
        EXPECT_THAT(table.columns[1].numbers, testing::ElementsAre(2.5, 4, 1, 3));
        EXPECT_LE(table.columns[0].levels.size(), 2U);
        EXPECT_EQ(table.columns[0].strayCount + table.columns[0].missing + table.columns[2].missing,
                  0U);
    }
}

TEST(SpreadsheetHabits, AShopNamedTotalStays) {
    EXPECT_EQ(readTableText("t.csv", "shop,amount\na,2.5\nb,4\na,1\nTotal,60\n").rowCount, 4U);
}

TEST(SpreadsheetHabits, WordsJoinAcrossLetterCaseButCodesDoNot) {
    const Table table = readTableText(
        "t.csv", "way,code\nIn Person,aB\nin person,Ab\nin person,x7y\nin\u00a0person,X7Y\n");
    EXPECT_THAT(table.columns[0].levels, testing::ElementsAre("in person"));
    EXPECT_EQ(table.columns[1].levels.size(), 4U);
}

} // namespace
} // namespace fraudlens::test
