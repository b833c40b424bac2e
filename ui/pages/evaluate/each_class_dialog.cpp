#include "ui/pages/evaluate/each_class_dialog.h"

#include "core/present/class_words.h"
#include "ui/charts/chart_view.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/plots/result_plots.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

namespace fraudlens {
namespace {

class EachClassDialog : public QDialog {
public:
    EachClassDialog(QWidget* parent, Workspace& workspace)
        : QDialog(parent->window()), job_(workspace.activities()) {
        setObjectName("eachClassDialog");
        setWindowTitle("Every class");
        resize(parent->window()->size() * 0.92);
        tables_ = makeCard(down({makeCaption("Average precision", "heading"),
                                 {figures_, 1},
                                 makeCaption("Which is taken for which", "heading"),
                                 {takenFor_, 1}}));
        setLayout(down(
            {across({{sentence_, 1},
                     model_,
                     chart_->makeExportButton(),
                     makeButton("close", "Close", {}, [this] { accept(); })}),
             {makeSplitter(Qt::Horizontal, {{makeCard(down({chart_})), 500}, {tables_, 600}}), 1}},
            8));
        tables_->hide();
        model_->hide();
        chart_->setHint("Validating each class against the rest…");
        connect(model_, &QComboBox::activated, this, &EachClassDialog::refresh);
        connect(&workspace.activities(), &Activities::changed, this, [this] {
            if (job_.busy() && job_.progress()) {
                sentence_->setText(QString("%1% done").arg(std::lround(100 * *job_.progress())));
            }
        });
        job_.start(
            "Validating every class",
            [open = workspace.open(), validation = workspace.evaluation().validation(),
             entries = tickedEntries(workspace.evaluation().entries())](
                const BackgroundJob::Context& job) {
                if (entries.empty()) {
                    throw InputError("Tick a model under Evaluate first.");
                }
                return compareEachClass(*open, validation, entries, job.progress, job.stop);
            },
            [this](EachClass all) {
                all_ = std::move(all);
                for (const Entry& entry : all_.entries) {
                    model_->addItem(qs(entryName(entry)));
                }
                sentence_->setText(qs(classSentence(all_)));
                figures_->setGrid(classGrid(all_));
                tables_->show();
                model_->show();
                refresh();
            },
            [this](const std::exception& error) { chart_->setHint(causeOf(error)); });
    }

private:
    void refresh() {
        const auto entry = static_cast<std::size_t>(model_->currentIndex());
        chart_->setChart(eachClassPlot(all_, entry));
        takenFor_->setGrid(takenForGrid(all_, entry));
    }

    EachClass all_;
    QLabel* sentence_ = named(makeLabel(), "classSentence", {});
    QComboBox* model_ = named(new QComboBox, "classModel", "Model");
    ChartView* chart_ = new ChartView("classCurves");
    GridTable* figures_ = named(new GridTable, "classFigures", "Each class's AP");
    GridTable* takenFor_ = named(new GridTable, "takenFor", "Confusion between the classes");
    QWidget* tables_ = nullptr;
    BackgroundJob job_;
};

} // namespace

void showEachClass(QWidget* parent, Workspace& workspace) {
    openDialog(new EachClassDialog(parent, workspace));
}

} // namespace fraudlens
