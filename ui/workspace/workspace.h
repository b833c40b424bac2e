#pragma once

#include "core/sql/export.h"
#include "ui/workspace/desk.h"
#include "ui/workspace/explainer.h"
#include "ui/workspace/exploration.h"
#include "ui/workspace/scorer.h"
#include "ui/workspace/write_queue.h"

#include <deque>

namespace fraudlens {

/// The open data and all that is made from it. Widgets show it and ask it for changes.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    /// Null until a file has opened.
    [[nodiscard]] const std::shared_ptr<const OpenData>& open() const { return open_; }
    [[nodiscard]] Activities& activities() { return activities_; }
    [[nodiscard]] WriteQueue& writes() { return writes_; }
    [[nodiscard]] Exploration& exploration() { return exploration_; }
    [[nodiscard]] Evaluation& evaluation() { return evaluation_; }
    [[nodiscard]] Tuner& tuner() { return tuner_; }
    [[nodiscard]] Explainer& explainer() { return explainer_; }
    [[nodiscard]] Desk& desk() { return desk_; }
    [[nodiscard]] Scorer& scorer() { return scorer_; }

    /// A failure leaves the open data and results as they are.
    void openData(const DataChoices& source);
    void openProject(const std::filesystem::path& path);
    /// Changes the roles or how the file is read. Edits wait their turn, so each sees the one
    /// before.
    using Edit = std::function<void(DataChoices&, const OpenData&)>;
    void edit(Edit change);
    [[nodiscard]] bool isChangingData() const { return openJob_.busy(); }
    /// Takes over the new columns, and which columns are features.
    void setNewColumns(const RoleChoices& choices);
    void setRole(std::size_t column, Role role);
    void setFeature(std::size_t column, bool feature);

    /// It joins the comparison, which then tests only the rows after its training.
    void addSavedModel(const std::filesystem::path& path);
    /// Keeps a condition that was chosen while looking at all rows as a rule, and runs it. One that
    /// cannot be a rule is refused as a problem.
    bool testAsRule(const std::string& condition);
    /// Makes the selected rows all the data, and runs the ticked models on them, if they can.
    bool compareOnSelection();
    void useAllRows();
    /// Adds it to be looked at only: it was chosen with every label in view, so it is no feature.
    void exploreColumn(const NewColumn& column);
    /// Each saying what the present validation does about it.
    [[nodiscard]] std::vector<Finding> findings() const;

    [[nodiscard]] const std::filesystem::path& projectPath() const { return projectPath_; }
    [[nodiscard]] bool hasUnsavedResults() const;
    /// Calls `then`, if given, once the file is safely written.
    void saveProject(const std::filesystem::path& path, const std::function<void()>& then = {});

    [[nodiscard]] bool hasCurrentResults() const;
    /// Whether the chosen model's results are complete and current, so can be put to use.
    [[nodiscard]] bool hasFinishedModel() const;
    /// Whether the rows are too few, or without labels for any validation.
    [[nodiscard]] bool cannotValidate() const { return open_ && open_->beyondValidation; }
    using Export = std::function<void(const Destination&, const BackgroundJob::Context&)>;
    void startExport(const std::filesystem::path& path, const Export& write);
    void exportScores(const std::filesystem::path& path);
    void exportFeatures(const std::filesystem::path& path);
    void exportFigures(const std::filesystem::path& path);
    /// Of the saved model; and of the chosen one, to the clipboard.
    void exportSql(const std::filesystem::path& path, SqlEngine engine, const std::string& table);
    void copySql();
    void exportReport(const std::filesystem::path& path);
    void exportDeskReport(const std::filesystem::path& path, const Monitoring& monitoring);
    void fitAndSave(const std::filesystem::path& path);
    void fitUnvalidated(const Entry& entry, const Policy& policy,
                        const std::filesystem::path& path);
    [[nodiscard]] QString command() const;

signals:
    void loadStarted();
    /// Its preview can be shown, while the rest of it and its data load.
    void projectRead(const fraudlens::Project& project);
    /// Another file has opened; `dataChanged` comes first.
    void opened(const std::filesystem::path& path);
    void dataChanged();
    void savedChanged();
    /// `settle` opens the file again with the answer.
    void ambiguous(const fraudlens::Ambiguity& ambiguity, const fraudlens::SettleFile& settle);
    /// `locate` opens the project with its data at another place.
    void dataMissing(const QString& cause, const QString& name,
                     const fraudlens::LocateFile& locate);

private:
    using Opened = std::function<void(std::shared_ptr<const OpenData>)>;

    /// Reads the file unless `table` is given.
    void load(const DataChoices& source, const std::shared_ptr<const Table>& table,
              const std::vector<Entry>& entries, const Opened& then,
              const BackgroundJob::Failure& failed = {});

    void startWith(std::shared_ptr<const OpenData> open, const std::optional<Project>& project,
                   const std::filesystem::path& projectPath);
    void openWithData(const Project& project, const std::filesystem::path& path);
    void markEdited();
    void applyNextEdit();
    /// Whether a column is a feature may depend on its being compared as a score.
    void followScoreColumns();
    void dropUnlistedModels();

    /// The Score page uses the model that is in force in the open book.
    void followBookModel();
    /// For after a file dialog, during which the data may have changed.
    bool confirmCurrent();
    [[nodiscard]] OpenFiles openFiles() const;

    Activities activities_;
    std::shared_ptr<const OpenData> open_;
    std::filesystem::path projectPath_;
    std::filesystem::path projectModel_; ///< The model last saved or opened for this data.
    std::deque<Edit> waitingEdits_;
    std::optional<Entry> entryAfterEdit_;
    std::shared_ptr<const TrainedModel> bookModel_;
    bool runAfterEdit_ = false;
    std::uint64_t edits_ = 0;
    std::uint64_t savedEdits_ = 0;
    WriteQueue writes_{activities_, [this] { return openFiles(); }};
    Exploration exploration_{activities_};
    Evaluation evaluation_{activities_};
    Tuner tuner_{activities_, evaluation_};
    Explainer explainer_{activities_, tuner_};
    Desk desk_{activities_, writes_};
    Scorer scorer_{activities_, writes_, desk_};
    BackgroundJob sqlJob_{activities_};
    BackgroundJob openJob_{activities_};
};

} // namespace fraudlens
