#include "ui/pages/explore/source_settings.h"

#include "ui/common/number_box.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace fraudlens {
namespace {

class SourceSettings : public QWidget {
public:
    explicit SourceSettings(Workspace& workspace) : workspace_(workspace) {
        delay_->setRange(0, 730);
        delay_->setDecimals(1);
        delay_->setSuffix(" days");
        delay_->setKeyboardTracking(false);
        rates_->setPlaceholderText("USD=1, JPY=0.0067");
        setLayout(down({across({historyPart_, sheetPart_, {ratesPart_, 1}, Stretch()}), files_}));
        connect(&workspace, &Workspace::dataChanged, this, &SourceSettings::refresh);
        connect(history_, &QCheckBox::clicked, this, [this](bool on) {
            workspace_.edit(
                [on](DataChoices& source, const OpenData&) { source.roles.noHistory = !on; });
        });
        connect(delay_, &QDoubleSpinBox::valueChanged, this, [this](double days) {
            workspace_.edit(
                [days](DataChoices& source, const OpenData&) { source.roles.labelDelay = days; });
        });
        connect(sheet_, &QComboBox::textActivated, this, [this](const QString& sheet) {
            // Another sheet is another table, so nothing that was said of this one holds.
            workspace_.edit([sheet](DataChoices& source, const OpenData&) {
                source = {source.path, {.sheet = sheet.toStdString()}};
            });
        });
        onTyped(windows_, &RoleChoices::windows, parseWindows);
        onTyped(rates_, &RoleChoices::rates, parseRates);
        refresh();
    }

private:
    template <class Value>
    void onTyped(QLineEdit* field, Value RoleChoices::* choice, Value (*parse)(std::string_view)) {
        connect(field, &QLineEdit::editingFinished, this, [=, this] {
            if (!field->isModified()) {
                return;
            }
            field->setModified(false);
            try {
                const std::string text = field->text().trimmed().toStdString();
                workspace_.edit(
                    [choice, value = text.empty() ? Value() : parse(text)](
                        DataChoices& source, const OpenData&) { source.roles.*choice = value; });
            } catch (const InputError& error) {
                emit workspace_.activities().problem(error.what());
            }
        });
    }

    void refresh() {
        const OpenData& open = *workspace_.open();
        const RoleChoices& choices = open.roles.choices;
        const QSignalBlocker quiet(delay_);
        historyPart_->setVisible(open.roles.timeUnit.has_value());
        history_->setChecked(!choices.noHistory);
        delay_->setValue(choices.labelDelay.value_or(defaultLabelDelay));
        windows_->setText(
            qs(windowsText(choices.windows.empty() ? defaultHistoryWindows() : choices.windows)));
        windows_->setEnabled(!choices.noHistory);
        sheet_->clear();
        for (const std::string& sheet : open.table().notes.sheets) {
            sheet_->addItem(qs(sheet));
        }
        sheet_->setCurrentText(qs(open.table().notes.sheet));
        sheetPart_->setVisible(sheet_->count() > 1);
        rates_->setText(qs(ratesText(choices.rates)));
        ratesPart_->setVisible(open.data->currencies || !choices.rates.empty());
        while (QLayoutItem* line = files_->takeAt(0)) {
            line->widget()->deleteLater();
            delete line;
        }
        for (std::size_t place = 0; place < open.table().additions.size(); ++place) {
            QPushButton* remove = makeButton(
                "removeFile", "Remove", {},
                [this, place] {
                    workspace_.edit([place](DataChoices& source, const OpenData& now) {
                        removeSecondFile(source, now.table(), place);
                    });
                },
                "link");
            files_->addWidget(makePane(across(
                {{makeLabel(qs(matchSentence(open.table().additions[place]))), 1}, remove})));
        }
    }

    Workspace& workspace_;
    QCheckBox* history_ = named(new QCheckBox("&History features"), "history", {},
                                "Derive features from the earlier rows of each ticked entity.");
    NumberBox* delay_ = named(new NumberBox, "labelDelay", "Label delay",
                              "How long a label takes to arrive. A rate of positives counts only "
                              "rows that are at least this old.");
    QLineEdit* windows_ = named(new QLineEdit, "historyWindows", "History windows",
                                "How far back the features look, in hours and days.");
    QComboBox* sheet_ = named(new QComboBox, "sheet", "Sheet");
    QLineEdit* rates_ =
        named(new QLineEdit, "rates", "Currency rates", "What one of each currency is worth.");
    QWidget* historyPart_ = makePane(
        across({history_, makeCaption("Windows"), windows_, makeCaption("Label delay"), delay_}));
    QWidget* sheetPart_ = makePane(across({makeCaption("Sheet"), sheet_}));
    QWidget* ratesPart_ = makePane(across({makeCaption("Rates"), {rates_, 1}}));
    QBoxLayout* files_ = down({});
};

} // namespace

QWidget* makeSourceSettings(Workspace& workspace) {
    return new SourceSettings(workspace);
}

} // namespace fraudlens
