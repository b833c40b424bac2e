#include "ui/charts/chart_text.h"

#include <QTextDocument>
#include <QTextLayout>

#include <algorithm>

namespace fraudlens {

QStringList wrapText(const QString& text, const QFont& font, double width) {
    QTextLayout layout(QString(text).replace('\n', QChar::LineSeparator), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines.push_back(text.mid(line.textStart(), line.textLength()).trimmed());
    }
    layout.endLayout();
    return lines;
}

QString labelHtml(const QStringList& lines, const QFont& font, Qt::AlignmentFlag alignment) {
    return QString(R"(<div align="%1" style="white-space:pre; font-size:%2px">)")
               .arg(alignment == Qt::AlignRight ? "right" : "left")
               .arg(font.pixelSize()) +
           lines.join('\n').toHtmlEscaped().replace('\n', "<br>") + "</div>";
}

QSizeF labelSize(const QString& html, const QFont& font) {
    QTextDocument document;
    document.setDocumentMargin(0.5);
    document.setDefaultFont(font);
    document.setHtml(html);
    return document.size();
}

QFont withPixelSize(QFont font, double pixels) {
    font.setPixelSize(std::max(1, qRound(pixels)));
    return font;
}

} // namespace fraudlens
