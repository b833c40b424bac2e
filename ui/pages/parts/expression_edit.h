#pragma once

#include "core/features/feature_terms.h"
#include "ui/workspace/background_job.h"

#include <QLineEdit>

class QCompleter;
class QLabel;
class QStringListModel;

namespace fraudlens {

/// A field for a condition or a formula, which completes names, functions, key words and values.
class ExpressionEdit : public QLineEdit {
    Q_OBJECT

public:
    enum class Reads { Condition, Formula };
    /// Says what the text may name. It is called on workers too.
    using ScopeOf = std::function<FilterScope(const Dataset&)>;

    explicit ExpressionEdit(Activities& activities, Reads reads = Reads::Condition);

    /// Null for none.
    void setData(std::shared_ptr<const Dataset> dataset, ScopeOf scope = scopeOf);
    [[nodiscard]] const std::shared_ptr<const Dataset>& dataset() const { return dataset_; }

    /// A label for the caller's layout, which follows the text: the matching rows and positives or
    /// the first values, and any value that no row holds; or else the fault.
    [[nodiscard]] QLabel* status();
    /// The same with only the values that no row holds. Both are hidden while they are empty.
    [[nodiscard]] QLabel* doubts();

    /// Takes the focus and selects what the fault is about.
    void pointAt(const FilterError& error);

private:
    void offerChoices();
    void insertChoice(const QString& choice);
    void preview();
    void showPreview(const QString& result, const QString& doubt, bool isFault);

    Reads reads_;
    std::shared_ptr<const Dataset> dataset_;
    ScopeOf scope_;
    QStringListModel* choices_;
    QCompleter* completer_;
    int choiceStart_ = 0;
    QLabel* status_ = nullptr;
    QLabel* doubts_ = nullptr;
    BackgroundJob job_;
};

} // namespace fraudlens
