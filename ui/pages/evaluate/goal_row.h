#pragma once

#include "core/thresholds/goal.h"

#include <QWidget>
#include <functional>

class QComboBox;
class QLabel;
class QLineEdit;

namespace fraudlens {

/// Nothing for an empty box. A percentage is read as its decimal text, so 99.9% is exactly 0.999.
[[nodiscard]] std::optional<double> typedNumber(const QLineEdit* box, bool percent);
/// Unless it is being typed in.
void showNumber(QLineEdit* box, std::optional<double> value, bool percent);
void onceEdited(QLineEdit* box, const std::function<void()>& then);

/// A goal's kind and its number.
class GoalRow : public QWidget {
public:
    /// It lists the kinds that `offers` passes. `id` names its list, and with "Value" its box.
    GoalRow(const std::string& id, const QString& name, const QString& help,
            bool (*offers)(const GoalSpec&), const std::function<void()>& onChange);

    void setWording(const Wording& words);
    void setGoal(const Goal& goal);
    /// What is no goal is an InputError.
    [[nodiscard]] Goal goal() const;

private:
    [[nodiscard]] Goal goalOfKind() const;
    void showKind();

    QComboBox* kind_;
    QLineEdit* value_;
    QLabel* unit_;
};

} // namespace fraudlens
