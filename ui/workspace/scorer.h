#pragma once

#include "core/io/read_table.h"
#include "core/scoring/typed_row.h"
#include "core/workflow/open_data.h"
#include "ui/workspace/background_job.h"
#include "ui/workspace/desk.h"
#include "ui/workspace/write_queue.h"

namespace fraudlens {

using LocateFile = std::function<void(const std::filesystem::path&)>;

/// A saved model, and the new file or transaction that it scores.
class Scorer : public QObject {
    Q_OBJECT

public:
    /// While the desk has a book open, each scored file goes into it.
    Scorer(Activities& activities, WriteQueue& writes, Desk& desk);

    [[nodiscard]] const std::shared_ptr<const TrainedModel>& model() const { return model_; }
    [[nodiscard]] const std::shared_ptr<const ScoredTable>& scored() const { return scored_; }

    [[nodiscard]] bool isOpeningModel() const { return modelJob_.busy(); }
    [[nodiscard]] const std::filesystem::path& modelPath() const { return modelPath_; }

    /// `validated` may be null; see `trainModel`.
    void fitAndSave(const std::shared_ptr<const OpenData>& open, const Setup& setup,
                    const Entry& entry, const std::shared_ptr<const Comparison>& validated,
                    const std::filesystem::path& path);
    /// `quietly`, as for a project's model, does not ask to be shown.
    void openModel(const std::filesystem::path& path, bool quietly = false);
    /// `model` may be null, and `path` empty for a case book's.
    void use(std::shared_ptr<const TrainedModel> model, const std::filesystem::path& path,
             bool quietly = false);

    void scoreFile(const std::filesystem::path& path, const ReadOptions& options = {});
    /// Changes the files that go with the scored one, which stay for the next, and scores it again.
    void changeRequest(const std::function<void(ScoreRequest&)>& change);
    [[nodiscard]] const ScoreRequest& request() const { return request_; }
    void exportScored(const std::filesystem::path& path);
    void scoreTyped(const std::vector<std::string>& cells);

signals:
    void modelChanged(bool quietly);
    void scoredChanged();
    void ambiguous(const std::filesystem::path& path, const fraudlens::Ambiguity& ambiguity);
    void lookupNeeded(const QString& cause, const QString& name,
                      const fraudlens::LocateFile& locate);
    void typedScored(const fraudlens::TypedScore& score);
    void typedRefused(const QString& cause);

private:
    Activities& activities_;
    WriteQueue& writes_;
    Desk& desk_;
    std::shared_ptr<const TrainedModel> model_;
    std::filesystem::path modelPath_;
    ScoreRequest request_;
    std::shared_ptr<const ScoredTable> scored_;
    BackgroundJob modelJob_;
    BackgroundJob fileJob_;
    BackgroundJob typedJob_;
};

} // namespace fraudlens
