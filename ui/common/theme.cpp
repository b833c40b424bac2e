#include "ui/common/theme.h"

#include "ui/common/colours.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace fraudlens {
namespace {

QPalette makePalette(bool dark) {
    const QColor window(dark ? 0x1B1E23 : 0xF1F3F6);
    const QColor base(dark ? 0x262A31 : 0xFFFFFF);
    const QColor text(dark ? 0xE6E9ED : 0x1C2229);
    const QColor accent(dark ? 0x2F7BC0 : 0x0B65A6);
    QPalette palette(QColor(dark ? 0x353B44 : 0xF7F8FA), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(text, base, 0.55));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, blend(base, text, 0.035));
    palette.setColor(QPalette::PlaceholderText, blend(text, base, 0.35));
    palette.setColor(QPalette::Mid, blend(base, text, 0.16));
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, dark ? QColor(0x7DBBF0) : accent);
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    const QPalette palette =
        makePalette(theme == Theme::System ? systemIsDark : theme == Theme::Dark);
    QFile file(":/styles/app.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    const QColor base = palette.base().color();
    sheet.replace("@muted", palette.placeholderText().color().name())
        .replace("@handle", blend(base, palette.text().color(), 0.3).name())
        .replace("@chosen", blend(base, palette.highlight().color(), 0.2).name())
        .replace("@notice", blend(base, QColor(0xE69F00), 0.18).name())
        .replace("@problem", blend(base, QColor(0xD83A2E), 0.18).name());
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

} // namespace fraudlens
