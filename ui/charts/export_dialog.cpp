#include "ui/charts/export_dialog.h"

#include "core/base/error.h"
#include "ui/charts/export_form.h"
#include "ui/charts/picture_writer.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"

#include <QDialog>
#include <QTimer>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fraudlens {
namespace {

PictureWriter& writerAbove(QWidget* widget) {
    auto* writer = dynamic_cast<PictureWriter*>(widget);
    return writer != nullptr ? *writer : writerAbove(widget->parentWidget());
}

/// Widened to the two digits that tell them apart.
AxisLimits roundLimits(const Axis& axis, double low, double high) {
    const double from = axis.scale.value(low);
    const double to = axis.scale.value(high);
    const double steps = std::pow(10.0, 1 - std::floor(std::log10(to - from)));
    return {std::floor(from * steps) / steps, std::ceil(to * steps) / steps};
}

class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget* parent, ChartSpec spec, const std::optional<PlotBox>& zoom)
        : QDialog(parent->window()), spec_(std::move(spec)) {
        setObjectName("exportDialog");
        setWindowTitle("Export chart");
        preview_->setFixedSize(660, 440);
        form_->setFixedWidth(22 * fontMetrics().height());
        QPushButton* reset = makeButton("reset", "&Reset", "Undo your changes to the picture.",
                                        [this] { form_->setChoices({}); });
        reset->setAutoDefault(false);
        setLayout(down(
            {across({preview_, form_}),
             across({reset,
                     {makeDialogButtons(this, [this, parent] { return askForName(parent); }), 1}})},
            10));

        // Several changes at once are drawn once.
        redraw_.setSingleShot(true);
        connect(&redraw_, &QTimer::timeout, this, &ExportDialog::showPreview);
        connect(form_, &ExportForm::changed, &redraw_, qOverload<>(&QTimer::start));
        ExportChoices choices = recallChoices(spec_);
        if (zoom) {
            choices.edits.x = roundLimits(spec_.x, zoom->low.x, zoom->high.x);
            choices.edits.y = roundLimits(spec_.y, zoom->low.y, zoom->high.y);
        }
        form_->setChoices(choices);
    }

private:
    /// Says in the picture's place what is wrong with the choices, if anything is.
    bool showPreview() {
        try {
            const ExportChoices choices = form_->choices();
            PictureSize size = choices.size;
            checkPicture(pathOf("chart." + choices.format), size);
            size.dpi =
                static_cast<int>(devicePixelRatio() * std::min(preview_->width() / size.width,
                                                               preview_->height() / size.height));
            QImage image = ChartPicture(edited(spec_, choices.edits), size).image();
            image.setDevicePixelRatio(devicePixelRatio());
            preview_->setPixmap(QPixmap::fromImage(image));
            return true;
        } catch (const InputError& error) {
            preview_->setText(causeOf(error));
            return false;
        }
    }

    bool askForName(QWidget* parent) {
        if (!showPreview()) {
            return false;
        }
        const ExportChoices choices = form_->choices();
        rememberChoices(spec_, choices);
        hide();
        askToSave(
            parent, windowTitle(), spec_.title,
            {choices.format + " (*." + choices.format.toLower() + ")"},
            [parent, spec = edited(spec_, choices.edits), size = choices.size](const auto& path) {
                writerAbove(parent).writePicture(
                    path, ChartPicture(spec, size, checkPicture(path, size)));
            });
        return true;
    }

    ChartSpec spec_;
    QLabel* preview_ = named(makeHint(), "preview", "Preview");
    ExportForm* form_ = new ExportForm(spec_);
    QTimer redraw_;
};

} // namespace

void askToExport(QWidget* parent, const ChartSpec& spec, const std::optional<PlotBox>& zoom) {
    openDialog(new ExportDialog(parent, spec, zoom));
}

} // namespace fraudlens
