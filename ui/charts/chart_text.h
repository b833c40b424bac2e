#pragma once

#include <QFont>
#include <QStringList>

namespace fraudlens {

/// Broken between words where it can be, so that no line is wider than `width`.
[[nodiscard]] QStringList wrapText(const QString& text, const QFont& font, double width);

/// QtCharts reads every label as HTML. This shows the lines just as they are.
[[nodiscard]] QString labelHtml(const QStringList& lines, const QFont& font,
                                Qt::AlignmentFlag alignment = Qt::AlignLeft);

/// The room that QtCharts gives such a label.
[[nodiscard]] QSizeF labelSize(const QString& html, const QFont& font);

[[nodiscard]] QFont withPixelSize(QFont font, double pixels);

} // namespace fraudlens
