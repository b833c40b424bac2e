#pragma once

#include "core/explain/fold_models.h"
#include "core/explain/importance.h"
#include "core/explain/learned.h"
#include "core/explain/response.h"
#include "core/explain/row_reasons.h"
#include "core/explain/unusual.h"
#include "ui/workspace/tuner.h"

namespace fraudlens {

/// Answers questions about the chosen model, or about unusual rows when there is no label.
class Explainer : public QObject {
    Q_OBJECT

public:
    Explainer(Activities& activities, Tuner& tuner);

    void setData(std::shared_ptr<const OpenData> open);

    /// The entry being explained; null while there are no current results.
    [[nodiscard]] const Entry* entry() const { return models_ ? &models_->entry() : nullptr; }
    [[nodiscard]] const std::shared_ptr<const UnusualRows>& unusual() const { return unusual_; }
    [[nodiscard]] const Importance& importance() const { return importance_; }
    [[nodiscard]] bool measuring() const { return importanceJob_.busy(); }

    /// For an exported list; empty where the scores come from outside.
    [[nodiscard]] Reasoner reasoner() const;

    void findUnusualRows();
    void explain(Row row);
    void measure();
    void cancelMeasuring() { importanceJob_.cancel(); }
    void respondTo(std::size_t feature);
    void learn();

signals:
    /// All earlier answers are void.
    void subjectChanged();
    void explained(fraudlens::Row row, const fraudlens::RowExplanation& explanation);
    void notExplained(fraudlens::Row row, const QString& cause);
    void importanceChanged();
    void responded(const fraudlens::Response& response);
    void learned(const fraudlens::Learned& learned);

private:
    void follow();
    void forget();

    Tuner& tuner_;
    std::shared_ptr<const OpenData> open_;
    std::shared_ptr<FoldModels> models_;
    std::optional<double> trueShare_;
    std::shared_ptr<const UnusualRows> unusual_;
    Importance importance_;
    BackgroundJob unusualJob_;
    BackgroundJob rowJob_;
    BackgroundJob importanceJob_;
    BackgroundJob responseJob_;
    BackgroundJob learnJob_;
};

} // namespace fraudlens
