#include "core/features/dataset.h"
#include "core/io/read_table.h"
#include "core/table/name_words.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <ranges>

namespace fraudlens::test {
namespace {

/// All that is made of a column of 40 returning owners under this name.
std::string treatmentOf(const std::string& name, std::string_view prefix) {
    std::string csv = "time," + name + ",amount,fraud\n";
    for (int row = 0; row < 240; ++row) {
        csv += fmt::format("{},{}{},{},{:d}\n", dateTimeText(1704067200.0 + 3600 * row), prefix,
                           row * 7 % 40 + 10, row % 13, row % 11 == 0);
    }
    const Dataset data = makeDataset(readTableText("log.csv", csv));
    const ColumnRole& part = data.roles.columns[1];
    return fmt::format("{}, {}, group {}, entity {}, {}", nameOf(data.table->columns[1].kind),
                       data.wording.groups, data.roles.group == 1U, part.entity,
                       data.hasHistory() ? data.plan.history.keys[0].noun : "no history");
}

TEST(OwnerWords, EachActsAsItsKindDoesInEverySpelling) {
    for (const OwnerKind& kind : ownerKinds) {
        const bool pays = kind.owner == Owner::Person || kind.owner == Owner::Account ||
                          kind.owner == Owner::Card;
        const auto expected = [&](bool coded) {
            return fmt::format("{}, {}, group {}, entity true, {}", coded ? "category" : "number",
                               kind.groups, pays, kind.noun);
        };
        for (const auto part : kind.hint.words | std::views::split(' ')) {
            const std::string word(part.begin(), part.end());
            for (const char* ending : {"", "_id", "id", "Number", "num"}) {
                const std::string name = word + ending;
                // A phone's or an address's digits are no code, and a lone `cc` may be a count.
                const bool coded =
                    NameWords(name).endsWith(hint::id) ||
                    (kind.owner != Owner::Contact && !hintsAt(name, hint::ownerOrQuantity));
                EXPECT_EQ(treatmentOf(name, "u"), expected(true)) << name;
                EXPECT_EQ(treatmentOf(name, "70"), expected(coded)) << name;
            }
        }
    }
}

TEST(OwnerWords, AnOwnersAttributeIsNoOwner) {
    for (const char* name : {"buyer_city", "card_type", "merchant_category", "paid", "grid"}) {
        EXPECT_EQ(NameWords(name).owner(), nullptr) << name;
    }
    for (const char* name : {"card_name", "cc_name", "account_code", "acct_code", "to_account"}) {
        EXPECT_EQ(treatmentOf(name, "u").find("group true"), std::string::npos) << name;
    }
}

} // namespace
} // namespace fraudlens::test
