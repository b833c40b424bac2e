#include "ui/pages/evaluate/entry_dialog.h"

#include "core/fitting/catalogue.h"
#include "ui/common/number_box.h"
#include "ui/common/widgets.h"
#include "ui/workspace/evaluation.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>

namespace fraudlens {

void showEntrySettings(QWidget* parent, Evaluation& evaluation, std::size_t place) {
    const Entry entry = evaluation.entries().at(place).entry;
    const RecipeSpec& spec = entry.spec();
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("entryDialog");
    dialog->setWindowTitle(qs(spec.name));
    dialog->setMinimumWidth(420);
    auto* form = new QFormLayout;
    std::map<std::string, std::function<double()>> boxes;
    const Settings settings = fullSettings(entry);
    for (const SettingSpec& setting : spec.settings) {
        if (setting.isSwitch()) {
            auto* tick =
                named(new QCheckBox(qs(setting.help)), setting.name.c_str(), qs(setting.label));
            tick->setChecked(settings.at(setting.name) != 0);
            form->addRow(qs(setting.label), tick);
            boxes[setting.name] = [tick] { return tick->isChecked() ? 1.0 : 0.0; };
            continue;
        }
        auto* box = named(new NumberBox, setting.name.c_str(), qs(setting.label), qs(setting.help));
        box->setDecimals(setting.whole ? 0 : setting.min > 0 && setting.min < 1e-3 ? 6 : 3);
        box->setSingleStep(setting.whole ? 1 : 0.05);
        box->setRange(setting.min, setting.max);
        box->setValue(settings.at(setting.name));
        form->addRow(qs(setting.label), box);
        form->addRow(makeLabel(qs(setting.help), "muted"));
        boxes[setting.name] = [box] { return box->value(); };
    }
    auto* balance = named(new QComboBox, "balance", "Balancing",
                          "Evens out the classes, in the training rows only.");
    for (int kind = 0; kind < std::ssize(balanceNames); ++kind) {
        if (canBalance(spec, static_cast<Balance>(kind))) {
            balance->addItem(qs(balanceNames[kind]), kind);
        }
    }
    balance->setCurrentIndex(balance->findData(static_cast<int>(entry.balance)));
    form->addRow("Balancing", balance);
    auto* beside =
        named(new QCheckBox("&Keep the present settings too, and compare the two"), "beside", {});
    const auto apply = [&evaluation, place, entry, boxes, balance, beside] {
        Entry changed = entry;
        for (const auto& [name, box] : boxes) {
            changed.settings[name] = box();
        }
        changed.balance = static_cast<Balance>(balance->currentData().toInt());
        if (entryText(changed) != entry.id) {
            beside->isChecked() ? evaluation.addEntry(changed)
                                : evaluation.replaceEntry(place, changed);
        }
        return true;
    };
    dialog->setLayout(down({makeLabel(qs(spec.description)), form, beside, Stretch(),
                            makeDialogButtons(dialog, apply)},
                           12));
    dialog->resize(480, dialog->heightForWidth(480));
    openDialog(dialog);
}

} // namespace fraudlens
