#pragma once

#include "core/base/posix/output_file.h"
#include "ui/charts/chart_spec.h"

#include <QImage>
#include <QPicture>

#include <optional>

namespace fraudlens {

struct PictureSize {
    static constexpr double leastPoints = 4;
    static constexpr double mostPoints = 72;

    double width = 6; ///< In inches.
    double height = 4;
    int dpi = 300;
    std::optional<double> textPoints; ///< Or else to suit the width and height.
};

enum class PictureFormat { Png, Svg, Pdf };

/// By the name's extension. Throws the InputError that exporting to it at this size would.
PictureFormat checkPicture(const std::filesystem::path& path, const PictureSize& size);

/// A chart as it was drawn for a file: on white, and the same whatever the window's size, scale or
/// theme. Making one is quick and needs the window's thread; the slow rest works on any.
class ChartPicture {
public:
    ChartPicture(const ChartSpec& spec, const PictureSize& size,
                 PictureFormat format = PictureFormat::Png);

    [[nodiscard]] QImage image() const;
    /// The file's content.
    [[nodiscard]] QByteArray bytes() const;
    void write(const Destination& destination) const;

private:
    void replay(QPaintDevice& device, double scale) const;
    [[nodiscard]] QByteArray png() const;
    [[nodiscard]] QByteArray svg() const;
    [[nodiscard]] QByteArray pdf() const;

    QString title_;
    PictureSize size_;
    PictureFormat format_;
    QPicture strokes_;
};

/// All in one go, where no window waits.
void exportChart(const Destination& destination, const ChartSpec& spec, const PictureSize& size);

[[nodiscard]] QString lowerExtension(const std::filesystem::path& path);

} // namespace fraudlens
