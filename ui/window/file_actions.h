#pragma once

#include "ui/workspace/workspace.h"

class QWidget;

namespace fraudlens {

/// Opening, saving and exporting, with the questions that they raise.
class FileActions : public QObject {
public:
    FileActions(QWidget* window, Workspace& workspace);

    /// A table, a project or a model, by its extension.
    void open(const std::filesystem::path& path);
    void openSimulated();
    void askToOpenFile();

    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});
    /// Calls `then` unless there are unsaved results and the user backs out.
    void confirmLeaving(const std::function<void()>& then);

    void askToExportFeatures();
    void askToExportFigures();
    void askToExportScores();
    void askToWriteReport();

private:
    void askAbout(const Ambiguity& ambiguity, const SettleFile& settle);
    void askToLocate(const QString& cause, const QString& name, const LocateFile& locate);
    [[nodiscard]] QString dataName() const;

    QWidget* window_;
    Workspace& workspace_;
};

} // namespace fraudlens
