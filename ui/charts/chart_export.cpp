#include "ui/charts/chart_export.h"

#include "core/base/error.h"
#include "ui/charts/chart_scene.h"
#include "ui/common/text.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>

namespace fraudlens {
namespace {

QSizeF unitsOf(const PictureSize& size) {
    return QSizeF(size.width, size.height) * exportUnitsPerInch;
}

} // namespace

QString lowerExtension(const std::filesystem::path& path) {
    return qs(path.extension().string()).toLower();
}

PictureFormat checkPicture(const std::filesystem::path& path, const PictureSize& size) {
    const QString extension = lowerExtension(path);
    if (!QStringList{".png", ".svg", ".pdf"}.contains(extension)) {
        throw InputError("Cannot write " + path.string() +
                         ": its name must end in .png, .svg or .pdf.");
    }
    const auto within = [](double value, double low, double high) {
        return value >= low && value <= high;
    };
    if (!within(size.width, 2, 50) || !within(size.height, 2, 50) || !within(size.dpi, 30, 2400)) {
        throw InputError("A picture must be 2 to 50 inches each way, at 30 to 2,400 dpi.");
    }
    if (size.textPoints &&
        !within(*size.textPoints, PictureSize::leastPoints, PictureSize::mostPoints)) {
        throw InputError("A picture's text must be 4 to 72 points in size.");
    }
    if (extension != ".png") {
        return extension == ".svg" ? PictureFormat::Svg : PictureFormat::Pdf;
    }
    if (size.width * size.height * size.dpi * size.dpi > 2e8) {
        throw InputError("A PNG may have at most 200 million pixels. Lower its size or density.");
    }
    return PictureFormat::Png;
}

ChartPicture::ChartPicture(const ChartSpec& spec, const PictureSize& size, PictureFormat format)
    : title_(spec.title), size_(size), format_(format) {
    ChartStyle style = exportStyle(unitsOf(size), size.textPoints);
    style.isVector = format != PictureFormat::Png;
    ChartScene scene(spec, style, unitsOf(size));
    const QRectF& plot = scene.frame().plot;
    if (size.textPoints && std::min(plot.width(), plot.height()) < 3 * style.font.pixelSize()) {
        throw InputError("Text of that size leaves no room for the chart. Make the text smaller "
                         "or the picture larger.");
    }
    QPainter painter(&strokes_);
    scene.paint(painter);
    if (spec.marker) {
        paintMarker(painter, scene.frame(), *spec.marker, style);
    }
}

void ChartPicture::replay(QPaintDevice& device, double scale) const {
    QPainter painter(&device);
    // Qt rescales a recording from the screen's density to the device's, which this undoes.
    painter.scale(scale * strokes_.logicalDpiX() / device.logicalDpiX(),
                  scale * strokes_.logicalDpiY() / device.logicalDpiY());
    painter.drawPicture(0, 0, strokes_);
}

QImage ChartPicture::image() const {
    constexpr double metresPerInch = 0.0254;
    QImage image((QSizeF(size_.width, size_.height) * size_.dpi).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    replay(image, static_cast<double>(size_.dpi) / exportUnitsPerInch);
    image.setDotsPerMeterX(qRound(size_.dpi / metresPerInch));
    image.setDotsPerMeterY(qRound(size_.dpi / metresPerInch));
    return image;
}

QByteArray ChartPicture::png() const {
    QBuffer buffer;
    if (!image().save(&buffer, "PNG")) {
        throw InputError("There is not enough free memory for a picture of that size.");
    }
    return buffer.data();
}

QByteArray ChartPicture::svg() const {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(exportUnitsPerInch);
    svg.setSize(unitsOf(size_).toSize());
    svg.setViewBox(QRectF({0, 0}, unitsOf(size_)));
    // Qt 6.4 writes these two unescaped, so they hold none of the user's text.
    svg.setTitle("Chart");
    svg.setDescription("Made with FraudLens");
    replay(svg, 1);
    // XML allows none of the other control characters that a cell may hold.
    return buffer.buffer().removeIf([](unsigned char byte) { return byte < ' ' && byte != '\n'; });
}

QByteArray ChartPicture::pdf() const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setPageSize(
        QPageSize({size_.width, size_.height}, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setResolution(exportUnitsPerInch);
    pdf.setTitle(title_);
    pdf.setCreator("FraudLens");
    replay(pdf, 1);
    return buffer.data();
}

QByteArray ChartPicture::bytes() const {
    switch (format_) {
    case PictureFormat::Svg:
        return svg();
    case PictureFormat::Pdf:
        return pdf();
    case PictureFormat::Png:
        break;
    }
    return png();
}

void ChartPicture::write(const Destination& destination) const {
    const QByteArray content = bytes();
    writeFile(destination, {content.constData(), static_cast<std::size_t>(content.size())});
}

void exportChart(const Destination& destination, const ChartSpec& spec, const PictureSize& size) {
    ChartPicture(spec, size, checkPicture(destination.path, size)).write(destination);
}

} // namespace fraudlens
