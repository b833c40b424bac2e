#pragma once

#include "ui/charts/export_choices.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace fraudlens {

/// The controls for the choices that suit one chart.
class ExportForm : public QWidget {
    Q_OBJECT

public:
    /// `spec` must outlive it.
    explicit ExportForm(const ChartSpec& spec);

    void setChoices(const ExportChoices& choices);
    /// A limit that is no number is an InputError.
    [[nodiscard]] ExportChoices choices() const;

signals:
    void changed();

private:
    struct LimitBoxes {
        QLineEdit* from = nullptr;
        QLineEdit* to = nullptr;
        double unit = 1; ///< What a value of 1 is typed as.

        void setLimits(const AxisLimits& limits) const;
        [[nodiscard]] AxisLimits limits() const;
    };

    [[nodiscard]] QDoubleSpinBox* makeNumber(const char* id, const QString& name, double least,
                                             double most, const QString& unit);
    [[nodiscard]] QCheckBox* makeTick(const char* id, const QString& text);
    [[nodiscard]] LimitBoxes addLimits(QFormLayout* form, const QString& name, const Axis& axis);
    void showOwnFootnote();
    void refresh();

    const ChartSpec& spec_;
    QComboBox* format_;
    QDoubleSpinBox* width_;
    QDoubleSpinBox* height_;
    QDoubleSpinBox* dpi_;
    QDoubleSpinBox* textSize_;
    QLabel* pixels_;
    QCheckBox* withTitle_;
    QLineEdit* title_;
    QCheckBox* withFootnote_;
    QPlainTextEdit* footnote_;
    QString ownFootnote_; ///< With or without what it says of the band.
    QCheckBox* withBand_;
    QCheckBox* withMarker_;
    QCheckBox* greyscale_;
    LimitBoxes x_;
    LimitBoxes y_;
};

} // namespace fraudlens
