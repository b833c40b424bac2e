#include "core/base/random.h"
#include "tests/support/text_tables.h"

#include <array>
#include <cmath>

namespace fraudlens::test {
namespace {

/// 400 rows, every tenth a fraud: `signal` tells the classes apart in part, and `noise` not at all.
template <class Extra>
std::string fraudsWith(std::string_view names, const Extra& extra, double strength = 2) {
    Random random(1);
    return csvOf(fmt::format("signal,noise,{},fraud", names), 400, [&](int row) {
        const bool fraud = row % 10 == 0;
        const double signal = random.normal() + (fraud ? strength : 0);
        return fmt::format("{},{},{},{:d}", signal, random.normal(), extra(row, fraud), fraud);
    });
}

std::string nameAt(const Dataset& data, std::optional<std::size_t> column) {
    return column ? data.table->columns[*column].name : "";
}

TEST(Entities, AreFoundAmongNumbersByTheirValues) {
    Random random(1);
    const auto party = [&] {
        return 1 + static_cast<int>(400 * std::pow(random.uniform(), 3)) * 173 % 401;
    };
    const Dataset data =
        readDataset(csvOf("time,a,b,even,falling,rounded,cc,fraud", 8000, [&](int row) {
            const auto falling = [&](double mean) {
                return static_cast<int>(-mean * std::log(1 - random.uniform()));
            };
            const std::array values{party(),
                                    party(),
                                    static_cast<int>(random.below(300)),
                                    falling(60),
                                    row % 2 == 0 ? falling(60) : 10 * falling(6),
                                    falling(3)};
            return fmt::format("{},{},{:d}", dateTimeText(1.7e9 + 600.0 * row),
                               fmt::join(values, ","), row % 20 == 0);
        }));
    EXPECT_EQ(data.roles.entities, (std::vector<std::size_t>{1, 2}));
    EXPECT_EQ(nameAt(data, data.roles.group), "");
}

TEST(Entities, AMessageThatIsSentAgainIsNoGroup) {
    const Dataset data = readDataset(fraudsWith("text", [](int row, bool) {
        return fmt::format("this is what we wrote in letter {}", row % 100);
    }));
    EXPECT_EQ(nameAt(data, data.roles.group), "");
}

TEST(Labels, TheAffirmativeValueIsPositiveWhateverItsShare) {
    for (const auto& pair : std::vector<Texts>{{"\"0\"", "\"1\"", "1"},
                                               {"'-1'", "'1'", "'1'"},
                                               {"ok", "fraud", "fraud"},
                                               {"N", "Y", "Y"},
                                               {"FALSE", "TRUE", "TRUE"},
                                               {"-1.0", "1.0", "1"}}) {
        const auto lineOf = [&](int row) {
            return fmt::format("{}.5,{}", row, pair[row < 6 ? 1 : 0]);
        };
        const Dataset data = readDataset(csvOf("x,verdict", 10, lineOf));
        EXPECT_EQ(data.positiveValue, pair[2]);
        EXPECT_EQ(data.positives, 6U);
    }
    EXPECT_EQ(readDataset("x,class\n.1,1\n.2,1\n.3,2\n").positiveValue, "2");
    EXPECT_EQ(readDataset("x,class\n.1,1\n.2,2\n.3,2\n").positiveValue, "1");
    EXPECT_EQ(readDataset("x,class\n.1,'1'\n.2,'-1'\n", {.positive = "-1"}).positiveValue, "'-1'");
    EXPECT_EQ(readDataset("x,class\n.1,Fraud\n.2,fraud\n.3,OK\n.4,ok\n").positives, 2U);
}

TEST(Labels, AreFoundByNameAndByContent) {
    const auto labelIn = [](std::string_view header) {
        const Dataset data = readDataset(csvOf(header, 40, [](int row) {
            return fmt::format("{},{:d},{}.5,{}", row % 2, row % 10 == 0, row, row % 3);
        }));
        return nameAt(data, data.roles.label);
    };
    EXPECT_EQ(labelIn("isFraud,isFlaggedFraud,x,n"), "isFraud");
    EXPECT_EQ(labelIn("weekend,zq,x,n"), "zq");
    EXPECT_EQ(labelIn("Outcome,zq,x,n"), "Outcome");
    EXPECT_EQ(labelIn("fraud,zq,y,class"), "fraud");
    EXPECT_EQ(labelIn("survived,zq,x,class"), "survived");
    EXPECT_EQ(readDataset("fraud_reported,class\nY,first\nN,second\nN,second\n").labelColumn,
              "fraud_reported");
    EXPECT_EQ(readDataset("label,score\n1,.75\n1,.5\n0,.25\n").positives, 2U);
    EXPECT_EQ(readDataset("truth,fraud_score\n1,1\n0,1\n0,0\n").labelColumn, "truth");
}

TEST(Labels, WithoutTwoClassesTheTableStillOpens) {
    for (const auto& [csv, problem] : std::vector<std::pair<const char*, const char*>>{
             {"x,gender\n.1,M\n.2,F\n.3,F\n", "--label"},
             {"night,abroad,x\n1,0,.1\n0,1,.2\n0,0,.3\n", "--label"},
             {"x,class\n.1,0\n.2,0\n", "only one class"},
             {"x,class\n.1,a\n.2,b\n", "equally common"},
             {"x,class\n.1,a\n.2,b\n.3,c\n.4,c\n",
              "c (2 rows), a (1 row) and b (1 row). Pick the "
              "positive one on the Explore page, or with --positive"}}) {
        const Dataset data = readDataset(csv);
        EXPECT_FALSE(data.hasLabel());
        EXPECT_EQ(data.rows.size(), data.table->rowCount);
        EXPECT_EQ(flagged(data, "label").size(), 1U);
        EXPECT_THAT(inputErrorOf([&] { requireLabels(*data.table, data.roles); }),
                    HasSubstr(problem));
    }
}

TEST(Labels, RowsWithoutOneAreCountedAndLeftOut) {
    const Dataset data = readDataset("x,class\n.1,1\n.2,\n.3,0\n.4,?\n");
    EXPECT_THAT(data.rows, ElementsAre(0, 2));
    EXPECT_THAT(listFindings(data).at(0).message, HasSubstr("2 rows whose class is empty"));
}

TEST(Choices, ThatCannotHoldAreRefused) {
    const auto errorFor = [](const RoleChoices& choices) {
        return inputErrorOf([&] { return readDataset("x,shop,class\n.1,a,1\n.2,,0\n", choices); });
    };
    EXPECT_EQ(errorFor({.label = "z"}),
              "t.csv: there is no column \"z\". The columns are x, shop and class.");
    EXPECT_THAT(errorFor({.ignore = {"z"}}), HasSubstr("no column \"z\""));
    EXPECT_THAT(errorFor({.positive = "7"}), HasSubstr("no row has \"7\""));
    EXPECT_THAT(errorFor({.amount = "shop"}), HasSubstr("does not hold numbers"));
    EXPECT_THAT(errorFor({.label = "x", .time = "x"}), HasSubstr("both the label and the time"));
    EXPECT_THAT(errorFor({.features = {"x", "class"}}), HasSubstr("class is the label"));
    EXPECT_THAT(errorFor({.foldColumn = "shop"}), HasSubstr("no fold for row 2"));
}

TEST(Choices, GivenFoldsAscendAndAreNoFeature) {
    const Dataset data =
        readDataset("x,f,class\n.1,f10,1\n.2,f2,0\n.3,f1,0\n", {.foldColumn = "F"});
    EXPECT_THAT(data.givenFolds, ElementsAre(2, 1, 0));
    EXPECT_THAT(featuresOf(data), ElementsAre("x"));
}

std::string cardPayments() {
    return fraudsWith("opened,tx_date,unix_time,week,card_number,amount,serial,same", [](int row,
                                                                                         bool) {
        const double time = 1.7e9 + 7000.0 * row;
        return fmt::format("2019-01-{:02},{},{},{},{},{}.5,{},7", 1 + row % 28, dateTimeText(time),
                           time, row / 90, 4000000000000000000 + row % 37, row * 7 % 90, row);
    });
}

TEST(Roles, AreGuessedForACardTable) {
    const Dataset data = readDataset(cardPayments(), {.noHistory = true});
    EXPECT_EQ(nameAt(data, data.roles.time), "tx_date");
    EXPECT_EQ(nameAt(data, data.roles.amount), "amount");
    EXPECT_EQ(std::ranges::max(data.groups), 36U);
    EXPECT_EQ(data.wording.groups, "cards");
    EXPECT_THAT(featuresOf(data), ElementsAre("signal", "noise", "opened (days before)",
                                              "tx_date (hour)", "tx_date (weekday)", "amount"));
    EXPECT_EQ(data.features[3].text(0), "22");
    EXPECT_EQ(data.features[4].text(0), "Tuesday");
    EXPECT_THAT(flagged(data, "raw-time"), ElementsAre("unix_time", "week"));
    EXPECT_THAT(flagged(data, "identifier"), ElementsAre("serial"));
    EXPECT_THAT(flagged(data, "constant"), ElementsAre("same"));
}

TEST(Roles, OneClickUndoesEachDecision) {
    const Dataset data = readDataset(cardPayments(), {.noHistory = true});
    for (const Finding& finding : listFindings(data)) {
        const Roles undone = guessRoles(*data.table, finding.undo.value().choices.value());
        EXPECT_TRUE(undone.columns[data.table->require(finding.column)].feature) << finding.column;
        EXPECT_EQ(undone.group.has_value(), std::string(nameOf(finding.kind)) != "group");
    }
}

TEST(Roles, EveryEditTakesEffect) {
    const Table table = tableOf(cardPayments());
    Roles roles = guessRoles(table, {.features = {"signal"}});
    Random random(1);
    int made = 0;
    for (int edit = 0; edit < 400; ++edit) {
        const std::size_t column = random.below(table.columns.size());
        const auto role = static_cast<Role>(random.below(7));
        try {
            if (edit % 2 == 0) {
                roles = guessRoles(table, withRole(table, roles, column, role));
                ASSERT_EQ(roles.columns[column].role, role) << edit;
            } else {
                const bool feature = !roles.columns[column].feature;
                roles = guessRoles(table, withFeature(table, roles, column, feature));
                ASSERT_EQ(roles.columns[column].feature, feature) << edit;
            }
            ++made;
        } catch (const InputError& error) {
            ASSERT_THAT(error.what(), testing::ContainsRegex("cannot be the (amount|time)"))
                << edit;
        }
    }
    EXPECT_GT(made, 380);
}

TEST(Findings, AnIdInAFileSortedByLabelIsLeftOut) {
    for (const char* name : {"id", "k", ""}) {
        const Dataset data = readDataset(csvOf(fmt::format("{},x,class", name), 200, [](int row) {
            return fmt::format("{},{}.5,{:d}", row + 1, row * 7 % 13, row >= 180);
        }));
        EXPECT_THAT(featuresOf(data), ElementsAre("x"));
        EXPECT_EQ(flagged(data, "identifier").size(), 1U);
    }
}

TEST(Findings, ColumnsThatGiveTheLabelAwayAreLeftOut) {
    const Dataset data = readDataset(fraudsWith(
        "scenario,why,refund,closed,band",
        [](int row, bool fraud) {
            return fraud ? fmt::format("{},r{},{}.5,2024-01-13,5.5", 1 + row % 3, row % 3, row)
                         : fmt::format("0,,0,,{}.25", row % 10);
        },
        3.5));
    EXPECT_THAT(flagged(data, "leak"), ElementsAre("scenario", "why", "refund", "closed", "band"));
    EXPECT_THAT(featuresOf(data), ElementsAre("signal", "noise"));
}

TEST(Findings, TheOnlyUsefulColumnStays) {
    const auto apart = [](int row, bool fraud) { return (fraud ? 1000.5 : 0.5) + row; };
    const Dataset data = readDataset(fraudsWith("x", apart, 0));
    EXPECT_THAT(featuresOf(data), ElementsAre("signal", "noise", "x"));
    EXPECT_THAT(flagged(data, "leak"), ElementsAre("x"));
    const auto copy = [](int, bool fraud) { return fraud ? 1 : 0; };
    EXPECT_THAT(featuresOf(readDataset(fraudsWith("x", copy, 0))), ElementsAre("signal", "noise"));
    for (const std::string name : {"x", "time"}) {
        const auto lineOf = [](int row) { return row % 4 == 0 ? "1700000030,1" : "1700000000,0"; };
        const auto csv =
            csvOf(name + ",class", 80, [&](int row) { return std::string(lineOf(row)); });
        EXPECT_THAT(featuresOf(readDataset(csv)), ElementsAre(name));
    }
}

TEST(Findings, CopiesAndConflictsAreCounted) {
    const Dataset copies =
        readDataset("x,s,class\n1,a,0\n1,a,0\n0,,0\n-0,,0\n,b,1\n,b,1\n4,b,1\n4,b,1\n");
    EXPECT_EQ(copies.copies.surplus, 4U);
    EXPECT_THAT(copies.copies.firstOf, ElementsAre(0, 0, 2, 2, 4, 4, 6, 6));
    const Dataset conflicts = readDataset("x,class\n1,0\n1,1\n1,1\n1,\n2,0\n");
    EXPECT_THAT(conflicts.copies.firstOf, ElementsAre(0, 0, 0, 0, 4)) << "whatever the label";
    EXPECT_EQ(conflicts.copies.conflicting, 3U);
    const Dataset pattern = readDataset(
        csvOf("x,class", 41, [](int row) { return std::string(row < 21 ? "1.5,0" : "2.5,1"); }));
    EXPECT_EQ(pattern.copies.surplus, 19U);
}

TEST(Findings, CopiesAreWholeRecordsApartFromRowIds) {
    const auto surplusWith = [](const std::string& name, int modulus) {
        return readDataset(csvOf("row_id," + name + ",x,class", 240,
                                 [&](int row) {
                                     return fmt::format("{},{},{}.5,{:d}", row, row % modulus,
                                                        row / 2 * 7 % 121, row % 10 < 2);
                                 }))
            .copies.surplus;
    };
    EXPECT_EQ(surplusWith("terminal_id", 1), 120U);
    EXPECT_EQ(surplusWith("terminal_id", 60), 0U)
        << "a column that is no feature still tells records apart";
}

TEST(Groups, AreFoundByBehaviourButNotInARiskyCategory) {
    const auto groupOf = [](const auto& isFraud) {
        return readDataset(csvOf("place,x,class", 2000,
                                 [&](int row) {
                                     return fmt::format("p{},{}.5,{:d}", row % 200, row * 37 % 1009,
                                                        isFraud(row));
                                 }))
            .roles.group;
    };
    EXPECT_EQ(groupOf([](int row) { return row % 10 == 0; }), 0U);
    EXPECT_EQ(groupOf([](int row) { return row % 10 == 0 && row / 200 % 2 == 0; }), std::nullopt);
    const auto groupOfNumbers = [](const auto& isFraud) {
        return readDataset(csvOf("x,place,class", 2000,
                                 [&](int row) {
                                     return fmt::format("{}.5,{},{:d}", row * 37 % 1009,
                                                        row * 7 % 200, isFraud(row * 7 % 200));
                                 }))
            .roles.group;
    };
    EXPECT_EQ(groupOfNumbers([](int place) { return place % 10 == 0; }), 1U);
    EXPECT_EQ(groupOfNumbers([](int age) { return age > 170; }), std::nullopt) << "a quantity";
}

struct PublicTable {
    const char* file;
    std::size_t rows;
    const char* label;
    const char* positive;
    std::size_t positives;
    const char* amountTimeGroup = "//";
    Texts leftOut;
};

TEST(PublicTables, OpenWithNoOptions) {
    SKIP_WITHOUT_SHARED();
    const std::vector<PublicTable> tables = {
        {"ulb-sample.csv", 34749, "Class", "1", 492, "Amount/Time/"},
        {"handbook.csv.xz",
         1754155,
         "TX_FRAUD",
         "1",
         14681,
         "TX_AMOUNT/TX_DATETIME/CUSTOMER_ID",
         {"TRANSACTION_ID", "CUSTOMER_ID", "TX_TIME_SECONDS", "TX_TIME_DAYS", "TX_FRAUD_SCENARIO"}},
        {"small/mammography.csv", 11183, "Column 7", "'1'", 260},
        {"small/oil-spill.csv", 937, "Column 50", "1", 41, "//", {"Column 1", "Column 23"}},
        {"small/phoneme.csv", 5404, "Column 6", "1", 1586},
        {"small/german.csv", 1000, "Column 21", "2", 300},
        {"small/adult-train.csv", 32561, "Column 15", ">50K", 7841},
        {"small/glass.csv", 214, "Column 10", "7", 29},
        {"small/ecoli.csv", 336, "Column 8", "imU", 35},
        {"small/bank.csv", 4521, "y", "yes", 521},
        {"small/fraud_oracle.csv", 15420, "FraudFound_P", "1", 923, "//", {"PolicyNumber"}},
        {"small/insurance_claims.csv",
         1000,
         "fraud_reported",
         "Y",
         247,
         "total_claim_amount/incident_date/",
         {"policy_number", "insured_zip", "incident_location"}},
        {"small/sparkov_fraudTest_small.csv",
         2144,
         "is_fraud",
         "1",
         1072,
         "amt/trans_date_trans_time/cc_num",
         {"Column 1", "cc_num", "first", "last", "street", "trans_num", "unix_time"}},
        {"small/paysim_sample.csv",
         3000,
         "isFraud",
         "1",
         500,
         "amount/step/",
         {"step", "nameOrig", "nameDest"}},
        {"small/paysim_sample_10k_no_ids.csv", 10000, "isFraud", "1", 28, "amount/step/", {"step"}},
        {"small/Telco-Customer-Churn.csv",
         7043,
         "Churn",
         "Yes",
         1869,
         "TotalCharges//",
         {"customerID"}}};
    for (const PublicTable& expected : tables) {
        SCOPED_TRACE(expected.file);
        Dataset data = makeDataset(readTable(sharedPath("data") / expected.file));
        const Table& table = *data.table;
        EXPECT_EQ(nameAt(data, data.roles.label), expected.label);
        if (data.roles.classes.size() > 2) {
            data = makeDataset(data.table, guessRoles(table, {.positive = expected.positive}));
        }
        EXPECT_EQ(data.rows.size(), expected.rows);
        EXPECT_EQ(data.positiveValue, expected.positive);
        EXPECT_EQ(data.positives, expected.positives);
        EXPECT_EQ(fmt::format("{}/{}/{}", nameAt(data, data.roles.amount),
                              nameAt(data, data.roles.time), nameAt(data, data.roles.group)),
                  expected.amountTimeGroup);
        Texts leftOut;
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            if (!data.roles.columns[column].feature && column != data.roles.label) {
                leftOut.push_back(table.columns[column].name);
            }
        }
        EXPECT_EQ(leftOut, expected.leftOut);
        EXPECT_THAT(flagged(data, "stray-words"), IsEmpty());
        EXPECT_EQ(flagged(data, "leak").size(), table.name.starts_with("handbook") ? 1U : 0U);
        EXPECT_EQ(flagged(data, "time-separation").size(),
                  table.name.starts_with("sparkov") ? 1U : 0U);
        EXPECT_EQ(data.wording.positives == "churners", table.name.starts_with("Telco"));
    }
}

} // namespace
} // namespace fraudlens::test
