#include "tests/ui/support/window_fixture.h"

#include "ui/charts/chart_view.h"
#include "ui/common/banner.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace fraudlens::test {

WindowTest::WindowTest() {
    window.resize(1280, 720);
    window.show();
}

void WindowTest::waitFor(const std::function<bool()>& done) {
    if (!QTest::qWaitFor(done, 300'000)) {
        throw std::runtime_error("The window never got there. Its banner says: " + banner());
    }
}

void WindowTest::settle() {
    QTest::qWait(1);
    waitFor([this] { return window.workspace().activities().idle() && tuner.settled(); });
    QTest::qWait(1);
}

void WindowTest::click(const QString& id) {
    QTest::mouseClick(&find<QAbstractButton>(id), Qt::LeftButton);
}

void WindowTest::trigger(const QString& action) {
    auto* found = window.findChild<QAction*>(action);
    ASSERT_TRUE(found != nullptr && found->isEnabled() && found->isVisible())
        << action.toStdString();
    found->trigger();
}

void WindowTest::type(const QString& id, const QString& text) {
    auto& box = find<QLineEdit>(id);
    box.selectAll();
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, Qt::Key_Return);
    settle();
}

void WindowTest::pick(const QString& comboId, const QString& text) {
    auto& combo = find<QComboBox>(comboId);
    combo.setCurrentIndex(combo.findText(text, Qt::MatchStartsWith));
    ASSERT_GE(combo.currentIndex(), 0) << text.toStdString();
    emit combo.activated(combo.currentIndex());
    settle();
}

void WindowTest::acceptDialog() {
    QTest::mouseClick(find<QDialogButtonBox>().button(QDialogButtonBox::Ok), Qt::LeftButton);
    settle();
}

void WindowTest::chooseFile(const std::filesystem::path& path) {
    QDialog& dialog = find<QFileDialog>();
    find<QLineEdit>("fileNameEdit").setText(qs(path.string()));
    dialog.accept();
    settle();
}

void WindowTest::open(const std::filesystem::path& path) {
    window.files().open(path);
    settle();
}

void WindowTest::tickOnly(const std::vector<std::string>& ids) {
    auto& list = find<QListWidget>("models");
    for (int row = 0; row < list.count(); ++row) {
        const ListedEntry listed = tuner.setup().entries[row];
        if (listed.ticked != (std::ranges::count(ids, listed.entry.id) > 0)) {
            const QRect item = list.visualItemRect(list.item(row));
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                              {item.left() + 10, item.bottom() - 9});
        }
    }
}

void WindowTest::openAndRun(const std::vector<std::string>& ids) {
    open(folder.write("data.csv", plantedCsv(1500)));
    click("next");
    evaluation.setValidation(foldsOf(3));
    tickOnly(ids);
    click("run");
    settle();
}

std::string WindowTest::textOf(const QString& labelId) {
    return find<QLabel>(labelId).text().toStdString();
}

std::string WindowTest::banner() {
    return Banner::above(&window).text().toStdString();
}

const ChartView& WindowTest::chart(const QString& id) {
    auto& view = find<ChartView>(id);
    view.repaint();
    return view;
}

} // namespace fraudlens::test
