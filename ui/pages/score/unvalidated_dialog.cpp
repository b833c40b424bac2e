#include "ui/pages/score/unvalidated_dialog.h"

#include "core/fitting/catalogue.h"
#include "ui/common/number_box.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QTimer>

namespace fraudlens {

void askForUnvalidatedModel(QWidget* parent, const Workspace& workspace,
                            const std::function<void(const Entry&, const Policy&)>& then) {
    const bool labelled = workspace.open()->data->hasLabel();
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("unvalidatedDialog");
    dialog->setWindowTitle("Fit without validation");
    dialog->setMinimumWidth(420);
    auto* model = named(new QComboBox, "unvalidatedModel", "Model");
    for (const RecipeSpec& spec : catalogue()) {
        if (labelled || !spec.usesLabels) {
            model->addItem(qs(spec.name), qs(spec.id));
        }
    }
    model->setCurrentIndex(std::max(0, model->findData("forest")));
    auto* threshold = named(new NumberBox, "unvalidatedThreshold", "Threshold",
                            "A row is an alert at this score or more.");
    threshold->setDecimals(4);
    threshold->setRange(0, 1);
    threshold->setSingleStep(0.05);
    // An isolation forest gives an ordinary row about 0.5.
    threshold->setValue(labelled ? 0.5 : 0.6);
    auto* form = new QFormLayout;
    form->addRow("&Model", model);
    form->addRow("&Threshold", threshold);
    const auto accept = [=] {
        QTimer::singleShot(0, parent,
                           [then, id = model->currentData().toString(), at = threshold->value()] {
                               then(parseEntry(id.toStdString()), {at});
                           });
        return true;
    };
    dialog->setLayout(
        down({makeLabel(QString(labelled ? "These rows are too few to validate a model"
                                         : "Without labels no model can be validated") +
                        ", so choose its threshold yourself. It will promise nothing."),
              form, makeDialogButtons(dialog, accept)},
             12));
    openDialog(dialog);
}

} // namespace fraudlens
