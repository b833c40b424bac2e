#pragma once

#include <QDoubleSpinBox>

namespace fraudlens {

/// A spin box in which a typed comma is the decimal mark, as it is on many keyboards.
class NumberBox : public QDoubleSpinBox {
public:
    QValidator::State validate(QString& text, int& place) const override {
        return QDoubleSpinBox::validate(text.replace(',', '.'), place);
    }
};

} // namespace fraudlens
