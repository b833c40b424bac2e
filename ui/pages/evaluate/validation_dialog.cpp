#include "ui/pages/evaluate/validation_dialog.h"

#include "core/splits/time_windows.h"
#include "ui/common/banner.h"
#include "ui/common/number_box.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace fraudlens {
namespace {

class ValidationDialog : public QDialog {
public:
    ValidationDialog(QWidget* parent, Workspace& workspace)
        : QDialog(parent->window()), workspace_(workspace) {
        setObjectName("validationDialog");
        setWindowTitle("Validation");
        const Evaluation& evaluation = workspace.evaluation();
        const Validation& now =
            evaluation.plan() != nullptr ? evaluation.plan()->validation : evaluation.validation();
        const OpenData& open = *workspace.open();
        using enum Protocol;
        protocol_->addItems(
            {"Automatic", "Stratified folds", "Hold-out", "Folds given in a column", "By time"});
        protocol_->setCurrentIndex(static_cast<int>(evaluation.validation().protocol));
        form_->addRow("&Method", protocol_);
        help_->setMinimumSize(400, 3 * fontMetrics().height());
        help_->setAlignment(Qt::AlignTop);
        form_->addRow(help_);
        folds_ = addNumber({Folds}, "folds", "&Folds", 2, mostSplits, now.folds);
        repeats_ = addNumber({Folds}, "repeats", "&Repeats", 1, mostSplits / 2.0, now.repeats);
        share_ = addNumber({HoldOut}, "testShare", "&Tested share (%)", 1, 99, 100 * now.testShare);
        add({Folds, HoldOut}, {}, splitCopies_);
        splitCopies_->setChecked(now.splitCopies);
        for (const Column& column : open.table().columns) {
            column_->addItem(qs(column.name));
        }
        column_->setCurrentIndex(open.roles.foldColumn ? static_cast<int>(*open.roles.foldColumn)
                                                       : -1);
        add({GivenFolds}, "&Column", column_);
        addTimeFields(now, *open.data);
        seed_ = addNumber({Automatic, Folds, HoldOut, GivenFolds, ByTime}, "seed", "S&eed", 0, 1e9,
                          now.seed);
        setLayout(down({banner_, form_, makeDialogButtons(this, [this] { return apply(); })}, 12));
        layout()->setSizeConstraint(QLayout::SetFixedSize);
        connect(protocol_, &QComboBox::currentIndexChanged, this, &ValidationDialog::showFields);
        showFields();
    }

private:
    [[nodiscard]] Protocol protocol() const {
        return static_cast<Protocol>(protocol_->currentIndex());
    }

    void add(std::set<Protocol> protocols, const QString& label, QWidget* field) {
        form_->addRow(label, field);
        shownFor_[field] = std::move(protocols);
    }

    QDoubleSpinBox* addNumber(std::set<Protocol> protocols, const char* id, const QString& label,
                              double min, double max, double value, int decimals = 0) {
        auto* box = named(new NumberBox, id, QString(label).remove('&'));
        box->setDecimals(decimals);
        box->setRange(min, max);
        box->setValue(value);
        add(std::move(protocols), label, box);
        return box;
    }

    void addTimeFields(const Validation& now, const Dataset& dataset) {
        const WindowDays days =
            now.days ? *now.days
                     : *settleRule(dataset, {.protocol = Protocol::ByTime}).validation.days;
        const std::set byTime{Protocol::ByTime};
        train_ = addNumber(byTime, "trainDays", "&Train (days)", 0.01, 36'500, days.train, 2);
        gap_ = addNumber(byTime, "gapDays", "&Gap (days)", 0, 36'500, days.gap, 2);
        test_ = addNumber(byTime, "testDays", "Te&st (days)", 0.01, 36'500, days.test, 2);
        start_->setPlaceholderText(dataset.timesAreDates ? "the first day, or such as 2018-07-25"
                                                         : "the first day");
        start_->setText(now.start ? qs(startText(dataset, *now.start)) : "");
        add(byTime, "St&art", start_);
        windows_ = addNumber(byTime, "windows", "&Windows", 0, mostSplits, now.windows.value_or(0));
        windows_->setSpecialValueText("all that fit");
        dropKnown_->setChecked(now.dropKnownGroups && !dataset.groups.empty());
        dropKnown_->setEnabled(!dataset.groups.empty());
        add(byTime, {}, dropKnown_);
    }

    void showFields() {
        static const QStringList help{
            "Tests the newest rows if the data spans four weeks. Otherwise it uses 10 folds × 3.",
            "In each repeat every row is tested once, by a model fitted on the other folds.",
            "One split: quick, but its figures swing more.",
            "A column names each row's test fold. The models do not see it.",
            "Train, skip a gap while labels arrive, and test. Then move forward and repeat."};
        help_->setText(help[protocol_->currentIndex()]);
        for (const auto& [field, protocols] : shownFor_) {
            form_->setRowVisible(field, protocols.contains(protocol()));
        }
    }

    [[nodiscard]] Validation validation() const {
        Validation chosen{.protocol = protocol(),
                          .seed = static_cast<std::uint64_t>(seed_->value())};
        if (protocol() == Protocol::Folds || protocol() == Protocol::HoldOut) {
            chosen.folds = qRound(folds_->value());
            chosen.repeats = qRound(repeats_->value());
            chosen.testShare = share_->value() / 100;
            chosen.splitCopies = splitCopies_->isChecked();
        } else if (protocol() == Protocol::ByTime) {
            const Dataset& dataset = *workspace_.open()->data;
            requireDays(dataset, "Validation by time");
            const std::string start = start_->text().trimmed().toStdString();
            chosen.days = {train_->value(), gap_->value(), test_->value()};
            chosen.start = start.empty() ? std::nullopt : std::optional(parseStart(dataset, start));
            chosen.windows =
                windows_->value() > 0 ? std::optional(qRound(windows_->value())) : std::nullopt;
            chosen.dropKnownGroups = dropKnown_->isChecked();
        } else if (protocol() == Protocol::GivenFolds && column_->currentIndex() < 0) {
            throw InputError("Choose the column that names each row's fold.");
        }
        return chosen;
    }

    bool apply() {
        try {
            workspace_.evaluation().setValidation(validation());
        } catch (const InputError& error) {
            banner_->showProblem(error.what());
            return false;
        }
        const OpenData& open = *workspace_.open();
        const auto column = static_cast<std::size_t>(column_->currentIndex());
        if (protocol() == Protocol::GivenFolds && open.roles.foldColumn != column) {
            workspace_.setRole(column, Role::Fold);
        }
        return true;
    }

    Workspace& workspace_;
    std::map<QWidget*, std::set<Protocol>> shownFor_;
    Banner* banner_ = new Banner;
    QFormLayout* form_ = new QFormLayout;
    QLabel* help_ = makeLabel({}, "muted");
    QComboBox* protocol_ = named(new QComboBox, "protocol", "Method");
    QComboBox* column_ = named(new QComboBox, "foldColumn", "Fold column");
    QLineEdit* start_ = named(new QLineEdit, "start", "Start");
    QCheckBox* splitCopies_ =
        named(new QCheckBox("Split &copies apart, as published"), "splitCopies", {},
              "A model may then be tested on a copy of a training row, which makes it look better "
              "than it is.");
    QCheckBox* dropKnown_ = named(new QCheckBox("&Drop known groups"), "dropKnown", {},
                                  "Leaves out of each test day the cards already known to have a "
                                  "positive. It needs a group column.");
    QDoubleSpinBox* folds_;
    QDoubleSpinBox* repeats_;
    QDoubleSpinBox* share_;
    QDoubleSpinBox* train_ = nullptr;
    QDoubleSpinBox* gap_ = nullptr;
    QDoubleSpinBox* test_ = nullptr;
    QDoubleSpinBox* windows_ = nullptr;
    QDoubleSpinBox* seed_;
};

} // namespace

void showValidationSettings(QWidget* parent, Workspace& workspace) {
    openDialog(new ValidationDialog(parent, workspace));
}

} // namespace fraudlens
