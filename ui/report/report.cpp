#include "ui/report/report.h"

#include "core/base/error.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

#include <algorithm>

namespace fraudlens {
namespace {

QByteArray reportPdf(const QString& html) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setPageSize(QPageSize::A4);
    pdf.setPageMargins({18, 16, 18, 16}, QPageLayout::Millimeter);
    pdf.setResolution(96);
    pdf.setTitle("FraudLens report");
    pdf.setCreator("FraudLens");
    QTextDocument document;
    QFont font;
    font.setHintingPreference(QFont::PreferNoHinting);
    document.setDefaultFont(font);
    document.setUseDesignMetrics(true);
    document.documentLayout()->setPaintDevice(&pdf);
    document.setHtml(html);
    const QRectF page(0, 0, pdf.width(), pdf.height());
    document.setPageSize(page.size());
    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    for (int number = 0; number < document.pageCount(); ++number) {
        if (number > 0) {
            pdf.newPage();
        }
        // Black whatever the window's theme.
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Qt::black);
        context.clip = page.translated(0, number * page.height());
        painter.setTransform(QTransform::fromTranslate(0, -context.clip.top()));
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
    }
    painter.end();
    return buffer.data();
}

} // namespace

void checkReport(const Destination& destination) {
    if (!QStringList{".pdf", ".html"}.contains(lowerExtension(destination.path))) {
        throw InputError("Cannot write " + destination.path.string() +
                         ": a report's name must end in .pdf or .html.");
    }
    checkWritable(destination);
}

bool Report::drawNextChart() {
    const auto next =
        std::ranges::find_if(charts_, [](const Chart& chart) { return !chart.picture; });
    if (next == charts_.end()) {
        return false;
    }
    next->picture.emplace(next->spec, next->size);
    return true;
}

void Report::write(const Destination& destination, const std::stop_token& stop) const {
    checkReport(destination);
    const QByteArray bytes =
        lowerExtension(destination.path) == ".pdf" ? reportPdf(html()) : html().toUtf8();
    throwIfStopped(stop);
    writeFile(destination, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace fraudlens
