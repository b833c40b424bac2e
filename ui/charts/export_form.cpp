#include "ui/charts/export_form.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "ui/common/number_box.h"
#include "ui/common/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace fraudlens {
namespace {

/// The text size's box shows this as "Automatic".
constexpr double automaticPoints = PictureSize::leastPoints - 0.5;

std::optional<QString> rewriting(const QCheckBox* wanted, const QString& text, const QString& own) {
    if (!wanted->isChecked()) {
        return QString("");
    }
    return text == own ? std::nullopt : std::optional(text);
}

} // namespace

ExportForm::ExportForm(const ChartSpec& spec)
    : spec_(spec), format_(named(new QComboBox, "format", "Format")),
      width_(makeNumber("width", "Width", 2, 50, " in")),
      height_(makeNumber("height", "Height", 2, 50, " in")),
      dpi_(makeNumber("dpi", "Density", 30, 2400, " dpi")),
      textSize_(
          makeNumber("textSize", "Text size", automaticPoints, PictureSize::mostPoints, " pt")),
      pixels_(makeCaption({}, "muted")), withTitle_(makeTick("withTitle", "&Title")),
      title_(named(new QLineEdit, "title", "Title")),
      withFootnote_(makeTick("withFootnote", "Foot&note")),
      footnote_(named(new QPlainTextEdit, "footnote", "Footnote")),
      withBand_(makeTick("withBand", "&Band of the folds")),
      withMarker_(makeTick("withMarker", "&Marker")),
      greyscale_(makeTick("greyscale", "&Greyscale, for print")) {
    format_->addItems({"PNG", "SVG", "PDF"});
    dpi_->setDecimals(0);
    textSize_->setSingleStep(0.5);
    textSize_->setSpecialValueText("Automatic");
    footnote_->setTabChangesFocus(true);
    footnote_->setMinimumHeight(5 * fontMetrics().height());

    pixels_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow("Format", across({format_, {dpi_, 1}}));
    form->addRow("Size", across({{width_, 1}, makeCaption("×"), {height_, 1}}));
    form->addRow(QString(), pixels_);
    form->addRow("Text &size", textSize_);
    form->addRow(withTitle_, title_);
    form->addRow(withFootnote_, footnote_);
    x_ = addLimits(form, "x", spec.x);
    y_ = addLimits(form, "y", spec.y);
    form->addRow(QString(), withBand_);
    form->setRowVisible(withBand_, !spec.bands.empty());
    form->addRow(QString(), withMarker_);
    form->setRowVisible(withMarker_, spec.marker.has_value());
    form->addRow(QString(), greyscale_);

    connect(format_, &QComboBox::currentIndexChanged, this, &ExportForm::refresh);
    connect(title_, &QLineEdit::textChanged, this, &ExportForm::refresh);
    connect(footnote_, &QPlainTextEdit::textChanged, this, &ExportForm::refresh);
    connect(withBand_, &QCheckBox::toggled, this, [this] {
        if (footnote_->toPlainText() == ownFootnote_) {
            showOwnFootnote();
        }
    });
}

QDoubleSpinBox* ExportForm::makeNumber(const char* id, const QString& name, double least,
                                       double most, const QString& unit) {
    auto* box = named(new NumberBox, id, name, name);
    box->setDecimals(1);
    box->setRange(least, most);
    box->setSuffix(unit);
    connect(box, &QDoubleSpinBox::valueChanged, this, &ExportForm::refresh);
    return box;
}

QCheckBox* ExportForm::makeTick(const char* id, const QString& text) {
    auto* tick = named(new QCheckBox(text), id, QString(text).remove('&'));
    connect(tick, &QCheckBox::toggled, this, &ExportForm::refresh);
    return tick;
}

ExportForm::LimitBoxes ExportForm::addLimits(QFormLayout* form, const QString& name,
                                             const Axis& axis) {
    const bool percent = axis.format == Axis::Format::Percent;
    const double unit = percent ? 100 : 1;
    const auto makeBox = [&](const QString& end, double own) {
        auto* box = named(new QLineEdit, qPrintable(name + end), name + " axis " + end.toLower());
        box->setPlaceholderText(QString::number(unit * axis.scale.value(own)));
        connect(box, &QLineEdit::textChanged, this, &ExportForm::refresh);
        return box;
    };
    const LimitBoxes boxes{makeBox("From", axis.min), makeBox("To", axis.max), unit};
    QBoxLayout* row = across({boxes.from, makeCaption("to"), boxes.to});
    form->addRow(name.toUpper() + (percent ? " axis, %" : " axis"), row);
    form->setRowVisible(row, takesLimits(spec_));
    return boxes;
}

void ExportForm::LimitBoxes::setLimits(const AxisLimits& limits) const {
    from->setText(limits.from ? QString::number(unit * *limits.from, 'g', 12) : QString());
    to->setText(limits.to ? QString::number(unit * *limits.to, 'g', 12) : QString());
}

AxisLimits ExportForm::LimitBoxes::limits() const {
    const auto read = [this](const QLineEdit* box) -> std::optional<double> {
        const std::string text = box->text().trimmed().replace(',', '.').toStdString();
        if (text.empty()) {
            return std::nullopt;
        }
        const std::optional<double> value = parseExact(text);
        if (!value) {
            throw InputError("\"" + text + "\" is not a number. Write it as in 0.25.");
        }
        return *value / unit;
    };
    return {read(from), read(to)};
}

void ExportForm::showOwnFootnote() {
    ownFootnote_ = withBand_->isChecked() ? spec_.footnote() : spec_.caption;
    footnote_->setPlainText(ownFootnote_);
}

void ExportForm::setChoices(const ExportChoices& choices) {
    const auto& [format, size, edits] = choices;
    format_->setCurrentText(format);
    width_->setValue(size.width);
    height_->setValue(size.height);
    dpi_->setValue(size.dpi);
    textSize_->setValue(size.textPoints.value_or(automaticPoints));
    withBand_->setChecked(!edits.withoutBand);
    withMarker_->setChecked(!edits.withoutMarker);
    greyscale_->setChecked(edits.greyscale);
    withTitle_->setChecked(!edits.title || !edits.title->isEmpty());
    title_->setText(edits.title && withTitle_->isChecked() ? *edits.title : spec_.title);
    withFootnote_->setChecked(!edits.footnote || !edits.footnote->isEmpty());
    showOwnFootnote();
    if (edits.footnote && withFootnote_->isChecked()) {
        footnote_->setPlainText(*edits.footnote);
    }
    x_.setLimits(edits.x);
    y_.setLimits(edits.y);
    refresh();
}

ExportChoices ExportForm::choices() const {
    ExportChoices choices{
        format_->currentText(),
        {width_->value(), height_->value(), qRound(dpi_->value())},
        {.title = rewriting(withTitle_, title_->text(), spec_.title),
         .footnote = rewriting(withFootnote_, footnote_->toPlainText(), ownFootnote_),
         .withoutBand = !withBand_->isChecked(),
         .withoutMarker = !withMarker_->isChecked(),
         .greyscale = greyscale_->isChecked(),
         .x = x_.limits(),
         .y = y_.limits()}};
    if (textSize_->value() >= PictureSize::leastPoints) {
        choices.size.textPoints = textSize_->value();
    }
    return choices;
}

void ExportForm::refresh() {
    const bool raster = format_->currentText() == "PNG";
    dpi_->setEnabled(raster);
    pixels_->setText(raster ? QString("%1 × %2 pixels")
                                  .arg(qRound(width_->value() * dpi_->value()))
                                  .arg(qRound(height_->value() * dpi_->value()))
                            : "Sharp at any size");
    title_->setEnabled(withTitle_->isChecked());
    footnote_->setEnabled(withFootnote_->isChecked());
    emit changed();
}

} // namespace fraudlens
