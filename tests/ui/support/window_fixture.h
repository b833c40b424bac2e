#pragma once

#include "tests/support/files.h"
#include "tests/support/planted.h"
#include "ui/window/main_window.h"

#include <QTest>
#include <gmock/gmock.h>

namespace fraudlens {
class ChartView;
} // namespace fraudlens

namespace fraudlens::test {

/// The real window, driven as a user drives it.
class WindowTest : public testing::Test {
protected:
    WindowTest();

    /// The visible widget of this name, or of this type if the name is empty.
    template <class Widget>
    Widget& find(const QString& id = {}) {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->isVisible() && (id.isEmpty() || widget->objectName() == id)) {
                return *widget;
            }
        }
        throw std::runtime_error("No visible widget is named " + id.toStdString());
    }

    void waitFor(const std::function<bool()>& done);
    /// Until no work is left.
    void settle();

    void click(const QString& id);
    void trigger(const QString& action);
    void type(const QString& id, const QString& text);
    void pick(const QString& comboId, const QString& text);
    void acceptDialog();
    /// Answers the file dialog that is open.
    void chooseFile(const std::filesystem::path& path);

    void open(const std::filesystem::path& path);
    /// Clicks the ticks until exactly these models have one.
    void tickOnly(const std::vector<std::string>& ids);
    /// Opens planted data and runs these models on three folds.
    void openAndRun(const std::vector<std::string>& ids);

    [[nodiscard]] std::string textOf(const QString& labelId);
    [[nodiscard]] std::string banner();
    [[nodiscard]] const ChartView& chart(const QString& id);

    TempFolder folder;
    MainWindow window;
    Evaluation& evaluation = window.workspace().evaluation();
    Tuner& tuner = window.workspace().tuner();
};

} // namespace fraudlens::test
