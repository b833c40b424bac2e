#pragma once

#include "core/io/read_table.h"
#include "core/scoring/score_file.h"
#include "ui/workspace/background_job.h"

namespace fraudlens {

/// A model fitted on all rows, and the new file or transaction that it scores.
class Scorer : public QObject {
    Q_OBJECT

public:
    explicit Scorer(Activities& activities);

    [[nodiscard]] const std::shared_ptr<const TrainedModel>& model() const { return model_; }
    [[nodiscard]] const std::shared_ptr<const ScoredTable>& scored() const { return scored_; }

    void fitAndSave(const std::shared_ptr<const Comparison>& comparison, const std::string& id,
                    std::optional<double> threshold, const Destination& destination);
    void openModel(const std::filesystem::path& path);
    void scoreFile(const std::filesystem::path& path, const ReadOptions& options = {});
    void exportScored(Destination destination);
    void scoreTyped(const std::vector<std::string>& cells);

signals:
    void modelChanged();
    void scoredChanged();
    void ambiguous(const std::filesystem::path& path, const fraudlens::Ambiguity& ambiguity);
    void typedScored(const fraudlens::RowExplanation& explanation);
    void typedRefused(const QString& cause);

private:
    void use(std::shared_ptr<const TrainedModel> model, const std::filesystem::path& path);

    Activities& activities_;
    std::shared_ptr<const TrainedModel> model_;
    std::filesystem::path modelPath_;
    std::shared_ptr<const ScoredTable> scored_;
    BackgroundJob fitJob_;
    BackgroundJob modelJob_;
    BackgroundJob fileJob_;
    BackgroundJob exportJob_;
    BackgroundJob typedJob_;
};

} // namespace fraudlens
