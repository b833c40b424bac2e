#include "core/table/table.h"

#include <gtest/gtest.h>

namespace fraudlens {
namespace {

TEST(ColumnNames, AnExactNameWinsAndAnotherCaseMustBeTheOnlyOne) {
    Table table{.columns = {{.name = "Amount"}, {.name = "card"}}};
    EXPECT_EQ(table.find("AMOUNT"), 0U);
    table.columns.add({.name = "amount"});
    EXPECT_EQ(table.find("Amount"), 0U);
    EXPECT_EQ(table.find("amount"), 2U);
    EXPECT_EQ(table.find("AMOUNT"), std::nullopt);
    EXPECT_EQ(table.find("time"), std::nullopt);
}

TEST(ColumnNames, FollowAChangeAndLeaveACopyAlone) {
    Table table{.columns = {{.name = "a"}, {.name = "b"}}};
    const Table copy = table;
    std::vector<Column> columns = table.columns.release();
    EXPECT_EQ(table.find("a"), std::nullopt);
    columns.front().name = "c";
    table.columns = std::move(columns);
    EXPECT_EQ(table.find("a"), std::nullopt);
    EXPECT_EQ(table.find("c"), 0U);
    EXPECT_EQ(copy.find("a"), 0U);
}

} // namespace
} // namespace fraudlens
