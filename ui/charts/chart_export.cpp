#include "ui/charts/chart_export.h"

#include "core/base/error.h"
#include "ui/charts/chart_painter.h"
#include "ui/common/text.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace fraudlens {
namespace {

/// Charts are laid out in these units, then scaled to the device.
constexpr int unitsPerInch = 96;

QSizeF unitsOf(const PictureSize& size) {
    return QSizeF(size.width, size.height) * unitsPerInch;
}

void paintPicture(QPaintDevice& device, double scale, const ChartSpec& spec,
                  const PictureSize& size) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    const ChartStyle style = exportStyle(unitsOf(size));
    const ChartFrame frame = paintChart(painter, {{0, 0}, unitsOf(size)}, spec, style);
    if (spec.marker) {
        paintMarker(painter, frame, *spec.marker, style);
    }
}

QByteArray chartSvg(const ChartSpec& spec, const PictureSize& size) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(unitsPerInch);
    svg.setSize(unitsOf(size).toSize());
    svg.setViewBox(QRectF({0, 0}, unitsOf(size)));
    // Qt 6.4 writes these two unescaped, so they hold none of the user's text.
    svg.setTitle("Chart");
    svg.setDescription("Made with FraudLens");
    paintPicture(svg, 1, spec, size);
    // XML allows none of the other control characters that a cell may hold.
    return buffer.buffer().removeIf([](unsigned char byte) { return byte < ' ' && byte != '\n'; });
}

QByteArray chartPdf(const ChartSpec& spec, const PictureSize& size) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setPageSize(
        QPageSize({size.width, size.height}, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setResolution(unitsPerInch);
    pdf.setTitle(spec.title);
    pdf.setCreator("FraudLens");
    paintPicture(pdf, 1, spec, size);
    return buffer.data();
}

} // namespace

QString lowerExtension(const std::filesystem::path& path) {
    return qs(path.extension().string()).toLower();
}

void checkPicture(const std::filesystem::path& path, const PictureSize& size) {
    if (!QStringList{".png", ".svg", ".pdf"}.contains(lowerExtension(path))) {
        throw InputError("Cannot write " + path.string() +
                         ": its name must end in .png, .svg or .pdf.");
    }
    const auto within = [](double value, double low, double high) {
        return value >= low && value <= high;
    };
    if (!within(size.width, 2, 50) || !within(size.height, 2, 50) || !within(size.dpi, 30, 2400)) {
        throw InputError("A picture must be 2 to 50 inches each way, at 30 to 2,400 dpi.");
    }
    if (lowerExtension(path) == ".png" && size.width * size.height * size.dpi * size.dpi > 2e8) {
        throw InputError("A PNG may have at most 200 million pixels. Lower its size or density.");
    }
}

QImage chartImage(const ChartSpec& spec, const PictureSize& size) {
    constexpr double metresPerInch = 0.0254;
    QImage image((QSizeF(size.width, size.height) * size.dpi).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    paintPicture(image, static_cast<double>(size.dpi) / unitsPerInch, spec, size);
    image.setDotsPerMeterX(qRound(size.dpi / metresPerInch));
    image.setDotsPerMeterY(qRound(size.dpi / metresPerInch));
    return image;
}

QByteArray chartPng(const ChartSpec& spec, const PictureSize& size) {
    QBuffer buffer;
    if (!chartImage(spec, size).save(&buffer, "PNG")) {
        throw InputError("There is not enough free memory for a picture of that size.");
    }
    return buffer.data();
}

void exportChart(const Destination& destination, const ChartSpec& spec, const PictureSize& size) {
    checkPicture(destination.path, size);
    const QString extension = lowerExtension(destination.path);
    const QByteArray bytes = extension == ".png"   ? chartPng(spec, size)
                             : extension == ".svg" ? chartSvg(spec, size)
                                                   : chartPdf(spec, size);
    writeFile(destination, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace fraudlens
