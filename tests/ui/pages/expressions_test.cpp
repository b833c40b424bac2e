#include "core/present/data_words.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/pages/evaluate/rule_dialog.h"
#include "ui/pages/explore/new_column_dialog.h"
#include "ui/pages/parts/expression_edit.h"

#include <QAbstractItemView>
#include <QCompleter>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class TypingExpressions : public WindowTest {
protected:
    TypingExpressions() {
        std::string csv = "amount,größe,shop,is_fraud\n";
        for (int row = 0; row < 200; ++row) {
            csv += std::to_string(row * 7 % 50) + ".5," + std::to_string(row * 3 % 31) +
                   (row % 4 == 0 ? ",fish and chips," : ",toys,") + (row % 10 == 0 ? "1\n" : "0\n");
        }
        open(folder.write("data.csv", csv));
    }

    void fill(const QString& id, const QString& text) {
        find<QLineEdit>(id).setText(text);
        settle();
    }

    void addColumn(const QString& name, const QString& formula) {
        askForNewColumn(&window, workspace);
        fill("columnName", name);
        fill("formula", formula);
        acceptDialog();
        settle();
    }

    [[nodiscard]] const Dataset& dataset() const { return *workspace.open()->data; }

    Workspace& workspace = window.workspace();
};

TEST_F(TypingExpressions, ARuleIsCompletedAndCountedAsItIsTyped) {
    askForRule(&window, workspace);
    auto& field = find<ExpressionEdit>("rule");
    fill("rule", "größe >= 0 and ");
    QTest::keyClicks(&field, "shop = f");
    settle();
    EXPECT_EQ(textOf("expressionStatus"), "0 rows\nshop is never \"f\".");
    QAbstractItemView* const choices = field.findChild<QCompleter*>()->popup();
    QTest::keyClick(choices, Qt::Key_Down);
    QTest::keyClick(choices, Qt::Key_Return);
    settle();
    EXPECT_EQ(field.text(), "größe >= 0 and shop = \"fish and chips\"");
    EXPECT_THAT(textOf("expressionStatus"), HasSubstr("50 rows, 10 frauds (20"));
    fill("rule", "größe > 1 and is_fraud = 1");
    acceptDialog();
    settle();
    EXPECT_THAT(textOf("expressionStatus"), HasSubstr("is_fraud is the label"));
    EXPECT_EQ(field.selectedText(), "is_fraud = 1");
}

TEST_F(TypingExpressions, NewColumnsAreMadeChangedRemovedAndSaved) {
    addColumn("twice", "amount * 2");
    addColumn("big", "twice > 50");
    EXPECT_EQ(dataset().features.back().spec.name, "big");

    askForNewColumn(&window, workspace);
    pick("whichColumn", "twice");
    click("removeColumn");
    EXPECT_THAT(textOf("columnFault"), HasSubstr("big is made from twice"));
    fill("formula", "amount * 3");
    EXPECT_THAT(textOf("expressionStatus"), HasSubstr("amount × 3\nFirst rows: 1.5  ·  22.5"));
    acceptDialog();
    settle();
    askForNewColumn(&window, workspace);
    pick("whichColumn", "big");
    click("removeColumn");
    settle();
    EXPECT_EQ(dataset().features.back().numbers[1], 22.5);

    workspace.edit([](DataChoices& source, const OpenData&) { source.where = "twice > 30"; });
    settle();
    EXPECT_THAT(workspace.command().toStdString(),
                HasSubstr("--column 'twice = amount * 3' --where 'twice > 30'"));
    const DataChoices source = workspace.open()->source;
    workspace.saveProject(folder / "p.fraudlens");
    settle();
    open(folder / "p.fraudlens");
    EXPECT_TRUE(workspace.open()->source == source);
}

TEST_F(TypingExpressions, APartIsTakenWithoutReadingTheFileAgain) {
    const std::shared_ptr<const Table> table = dataset().table;
    workspace.edit([](DataChoices& source, const OpenData&) { source.where = "shop = toys"; });
    settle();
    EXPECT_THAT(dataHeadline(dataset()), HasSubstr("150 of 200 rows, where shop = toys"));
    workspace.edit([](DataChoices& source, const OpenData&) { source.where.clear(); });
    settle();
    EXPECT_EQ(dataset().table, table);
}

} // namespace
} // namespace fraudlens::test
