#pragma once

#include "ui/charts/picture_writer.h"
#include "ui/window/file_actions.h"

#include <QMainWindow>

#include <array>

class QStackedWidget;

namespace fraudlens {

class Banner;
class ChartView;
class ScorePage;

class MainWindow : public QMainWindow, public PictureWriter {
public:
    enum Page { Explore, Evaluate, Explain, Score, Review };

    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] FileActions& files() { return files_; }
    void showPage(Page page);
    void writePicture(const std::filesystem::path& path, const ChartPicture& picture) override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void addRail();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addRunMenu();
    void addHelpMenu();
    /// An action that is enabled while `possible` holds.
    void addCommand(QMenu* menu, const char* id, const QString& text, const QKeySequence& keys,
                    const std::function<void()>& perform, std::function<bool()> possible = {});
    void refresh();
    [[nodiscard]] bool goesToBook(std::span<const std::filesystem::path> files);
    /// The chart with the focus, or else the largest in sight.
    [[nodiscard]] ChartView* chartInUse() const;

    Workspace workspace_;
    FileActions files_{this, workspace_};
    Banner* banner_;
    QStackedWidget* pages_;
    ScorePage* scorePage_ = nullptr;
    QToolBar* rail_ = nullptr;
    std::array<QAction*, 5> pageActions_{};
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
    bool mayClose_ = false;
};

} // namespace fraudlens
