#include "ui/charts/export_dialog.h"

#include "ui/charts/chart_export.h"
#include "ui/charts/picture_writer.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/number_box.h"
#include "ui/common/widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QSettings>

namespace fraudlens {
namespace {

PictureWriter& writerAbove(QWidget* widget) {
    auto* writer = dynamic_cast<PictureWriter*>(widget);
    return writer != nullptr ? *writer : writerAbove(widget->parentWidget());
}

class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget* parent, ChartSpec spec)
        : QDialog(parent->window()), spec_(std::move(spec)) {
        setObjectName("exportDialog");
        setWindowTitle("Export chart");
        format_->addItems({"PNG", "SVG", "PDF"});
        format_->setCurrentText(QSettings().value("export/format").toString());
        connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
        preview_->setFixedSize(630, 420);
        preview_->setAlignment(Qt::AlignCenter);
        setLayout(
            down({preview_,
                  across({format_, width_, makeCaption("×"), height_, dpi_, pixels_, Stretch()}),
                  makeDialogButtons(this, [this, parent] { return askForName(parent); })},
                 10));
        refresh();
    }

private:
    QDoubleSpinBox* makeNumber(const char* id, const QString& name, double value, bool inches) {
        auto* box = named(new NumberBox, id, name, name);
        box->setDecimals(inches ? 1 : 0);
        inches ? box->setRange(2, 50) : box->setRange(30, 2400);
        box->setSuffix(inches ? " in" : " dpi");
        box->setValue(QSettings().value(QString("export/") + id, value).toDouble());
        connect(box, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
        return box;
    }

    [[nodiscard]] PictureSize pictureSize() const {
        return {width_->value(), height_->value(), qRound(dpi_->value())};
    }

    void refresh() {
        PictureSize size = pictureSize();
        const bool raster = format_->currentText() == "PNG";
        dpi_->setEnabled(raster);
        pixels_->setText(raster ? QString("%1 × %2 pixels")
                                      .arg(qRound(size.width * size.dpi))
                                      .arg(qRound(size.height * size.dpi))
                                : "Sharp at any size");
        size.dpi =
            static_cast<int>(devicePixelRatio() * std::min(preview_->width() / size.width,
                                                           preview_->height() / size.height));
        QImage image = ChartPicture(spec_, size).image();
        image.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(QPixmap::fromImage(image));
    }

    bool askForName(QWidget* parent) {
        const QString format = format_->currentText();
        QSettings settings;
        settings.setValue("export/format", format);
        for (const QDoubleSpinBox* box : {width_, height_, dpi_}) {
            settings.setValue("export/" + box->objectName(), box->value());
        }
        const auto write = [parent, spec = spec_, size = pictureSize()](const auto& path) {
            writerAbove(parent).writePicture(path, {spec, size, checkPicture(path, size)});
        };
        hide();
        askToSave(parent, windowTitle(), spec_.title, {format + " (*." + format.toLower() + ")"},
                  write);
        return true;
    }

    ChartSpec spec_;
    QLabel* preview_ = named(new QLabel, "preview", "Preview");
    QComboBox* format_ = named(new QComboBox, "format", "Format");
    QDoubleSpinBox* width_ = makeNumber("width", "Width", PictureSize().width, true);
    QDoubleSpinBox* height_ = makeNumber("height", "Height", PictureSize().height, true);
    QDoubleSpinBox* dpi_ = makeNumber("dpi", "Density", PictureSize().dpi, false);
    QLabel* pixels_ = makeCaption({}, "muted");
};

} // namespace

void askToExport(QWidget* parent, const ChartSpec& spec) {
    openDialog(new ExportDialog(parent, spec));
}

} // namespace fraudlens
