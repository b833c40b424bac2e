#include "ui/pages/score/score_page.h"

#include "core/base/format.h"
#include "core/fitting/catalogue.h"
#include "core/present/recommendation.h"
#include "core/present/score_words.h"
#include "core/table/words.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/rows_view.h"
#include "ui/pages/score/sql_dialog.h"
#include "ui/pages/score/transaction_panel.h"
#include "ui/pages/score/unvalidated_dialog.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QMenu>
#include <utility>

namespace fraudlens {

namespace {

/// What the page is for, until there is a model.
QWidget* makeSteps() {
    QBoxLayout* cards = across({});
    for (const auto& [title, text] :
         {std::pair("1. Fit and save",
                    "Fit the model that you chose under Evaluate, or open a saved one. It is saved "
                    "with its threshold and its expected results."),
          {"2. Score new rows", "Choose today's file, or type one row. Each alert comes with its "
                                "reasons, and the file is checked against the promise."},
          {"3. Hand it on", "Work through the alerts on the Review page, export the scored file, "
                            "or give the engineers the model as SQL."}}) {
        QLabel* const body = makeLabel(text);
        body->setAlignment(Qt::AlignTop);
        cards->addWidget(makeCard(down({makeCaption(title, "headline"), {body, 1}})), 1);
    }
    return makePane(down({Stretch(), cards, Stretch(), Stretch()}, 40));
}

} // namespace

ScorePage::ScorePage(Workspace& workspace) : workspace_(workspace) {
    QWidget* modelCard = makeModelCard();
    QWidget* fileCard = makeFileCard();
    transaction_ = new TransactionPanel(workspace);
    work_ = makeSplitter(Qt::Horizontal, {{fileCard, 760}, {transaction_, 420}});
    modelHint_ = makeSteps();
    setLayout(down({modelCard, {work_, 1}, {modelHint_, 1}}, 8));

    Scorer& scorer = workspace.scorer();
    connect(&scorer, &Scorer::scoredChanged, this, &ScorePage::refreshFile);
    connect(&workspace.tuner(), &Tuner::comparisonChanged, this, &ScorePage::refreshModel);
    connect(&workspace.evaluation(), &Evaluation::planChanged, this, &ScorePage::refreshModel);
    connect(&workspace.activities(), &Activities::changed, this,
            [this, &scorer, wasOpening = false]() mutable {
                if (std::exchange(wasOpening, scorer.isOpeningModel()) != scorer.isOpeningModel()) {
                    refreshModel();
                }
            });
    connect(everyRow_, &QCheckBox::toggled, this, &ScorePage::listRows);
    connect(rows_, &RowsView::rowChosen, this, [this, &scorer](Row row) {
        transaction_->setCells(cellsOfRow(*scorer.model(), *scorer.scored()->ranked.table, row));
    });
    refreshFile();
}

QWidget* ScorePage::makeModelCard() {
    model_ = named(makeLabel(), "modelSentence", {});
    fit_ = makeButton(
        "fitAndSave", {},
        "Fit the model chosen under Evaluate on the newest labelled rows. It is saved with its "
        "threshold.",
        [this] { askToFitAndSave(); }, "primary");
    QPushButton* open = makeButton("openModel", "Open a &model…", {}, [this] {
        askToOpen(this, "Open a model", {modelFilter},
                  [this](const auto& path) { workspace_.scorer().openModel(path); });
    });
    QPushButton* sql =
        makeButton("sqlButton", "Export as S&QL…", "For DuckDB, PostgreSQL or Spark.",
                   [this] { askToExportSql(this, workspace_); });
    sql->hide();
    connect(&workspace_.scorer(), &Scorer::modelChanged, sql,
            [this, sql] { sql->setVisible(workspace_.scorer().model() != nullptr); });
    promise_ = named(new GridTable, "promise", "Results beside what validation promised",
                     "Brackets hold the 95% range for a file of this size. A file needs its labels "
                     "for precision and recall.");
    promise_->setFixedWidth(26 * fontMetrics().height());
    promise_->setFocusPolicy(Qt::ClickFocus);
    QWidget* card = makeCard(across({{down({makeCaption("Model", "heading"), model_, Stretch(),
                                            across({fit_, open, sql, Stretch()})}),
                                      1},
                                     promise_}));
    card->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    return card;
}

QWidget* ScorePage::makeFileCard() {
    summary_ = named(makeLabel({}, "heading"), "scoreSummary", {});
    everyRow_ =
        named(new QCheckBox("All rows"), "scoredAll", {}, "List the rows without an alert too.");
    QPushButton* open = makeButton(
        "scoreFile", "&Score a file…", "Its columns are matched by name; labels are optional.",
        [this] {
            askToOpen(this, "Score a file", {tableFilter},
                      [this](const auto& path) { workspace_.scorer().scoreFile(path); });
        },
        "primary");
    export_ = makeButton(
        "exportScored", "E&xport scored file…",
        "Every row in order, with its score, alert, probability and reasons.", [this] {
            askToSave(this, "Export the scored file",
                      qs(workspace_.scorer().scored()->request.input.stem().string()) + " scored",
                      {csvFilter, workbookFilter},
                      [this](const auto& path) { workspace_.scorer().exportScored(path); });
        });
    auto* menu = new QMenu(this);
    add_ =
        makeButton("addToScored", "A&dd…",
                   "Earlier days for the model's history, or a list of positives.", [this, menu] {
                       fillAddMenu(*menu);
                       menu->popup(add_->mapToGlobal(add_->rect().bottomLeft()));
                   });
    warnings_ = named(makeLabel({}, "notice"), "warnings", {});
    warnings_->setMaximumHeight(9 * fontMetrics().height());
    rows_ = new RowsView(workspace_, "scoredRows");
    fileHint_ = makeHint(
        "Choose a file to score, or drop one here. Its alerts are listed with their reasons.");
    return makeCard(down({across({{summary_, 1}, everyRow_, open, add_, export_}),
                          warnings_,
                          {rows_, 1},
                          {fileHint_, 1}}));
}

void ScorePage::fillAddMenu(QMenu& menu) {
    Scorer& scorer = workspace_.scorer();
    const PathHandler addEarlier = [&scorer](const auto& path) {
        scorer.changeRequest([&](ScoreRequest& request) { request.earlier.push_back(path); });
    };
    menu.clear();
    if (scorer.model()->history) {
        menu.addAction("Earlier rows from a file…", this, [=, this] {
            askToOpen(this, "Open the rows since training", {tableFilter}, addEarlier);
        });
        menu.addAction("Earlier rows from a folder…", this, [=, this] {
            askForFolder(this, "Open the rows since training", addEarlier);
        });
    }
    if (const auto& scored = scorer.scored(); scored && !scored->summary.emptyDays.empty()) {
        menu.addAction(qs("Nothing was paid on " + formatList(scored->summary.missingDays)), this,
                       [&scorer, days = scored->summary.emptyDays] {
                           scorer.changeRequest([&](ScoreRequest& request) {
                               request.holidays.insert(request.holidays.end(), days.begin(),
                                                       days.end());
                           });
                       })
            ->setObjectName("declareHoliday");
    }
    menu.addAction("Labels from a list…", this, [this, &scorer] {
        askToOpen(this, "Open a list of positives", {tableFilter}, [&scorer](const auto& path) {
            scorer.changeRequest([&](ScoreRequest& request) { request.lists.push_back({path}); });
        });
    });
    if (!scorer.request().earlier.empty() || !scorer.request().lists.empty()) {
        menu.addAction("Forget the added files", this, [&scorer] {
            scorer.changeRequest([](ScoreRequest& request) {
                request.earlier.clear();
                request.lists.clear();
            });
        });
    }
}

void ScorePage::askToFitAndSave() {
    const auto askWhere = [this](const Entry& entry, const auto& save) {
        const bool holdsRows = entry.spec().keepsTrainingRows;
        askToSave(this,
                  holdsRows ? "Save the model (it holds the training rows)" : "Save the model",
                  qs(entry.isRule() ? "rules" : entry.id), {modelFilter}, save);
    };
    if (workspace_.hasFinishedModel()) {
        askWhere(workspace_.tuner().chosen()->result.entry,
                 [this](const auto& path) { workspace_.fitAndSave(path); });
        return;
    }
    askForUnvalidatedModel(this, workspace_,
                           [this, askWhere](const Entry& entry, const Policy& policy) {
                               askWhere(entry, [this, entry, policy](const auto& path) {
                                   workspace_.fitUnvalidated(entry, policy, path);
                               });
                           });
}

void ScorePage::showEvent(QShowEvent* /*event*/) {
    refreshModel();
}

void ScorePage::refreshModel() {
    const auto& model = workspace_.scorer().model();
    const Standing* chosen = workspace_.tuner().chosen();
    const bool fittable = workspace_.hasFinishedModel() &&
                          (chosen->result.entry.spec().learns || chosen->result.entry.isRule());
    fit_->setText(
        fittable ? "Fit &and save " +
                       withoutMnemonic(qs(shortened(entryName(chosen->result.entry), 60))) + "…"
                 : "Fit &and save…");
    fit_->setEnabled(fittable || workspace_.cannotValidate());
    setLook(fit_, model ? "" : "primary");
    model_->setText(workspace_.scorer().isOpeningModel() ? "Opening the model…"
                    : model ? qs(modelSentence(*model) + " " + twinSentence(*model)).trimmed()
                    : fittable && isVisible()
                        ? "No model is saved yet. " + qs(recommend(*workspace_.tuner().comparison(),
                                                                   workspace_.tuner().setup())
                                                             .sentence)
                    : workspace_.cannotValidate()
                        ? "These rows cannot be validated, but a model can be fitted at a "
                          "threshold that you choose."
                        : "To fit a model here, first let it finish its run under Evaluate.");
    work_->setVisible(model != nullptr);
    modelHint_->setVisible(!model);
}

void ScorePage::refreshFile() {
    const auto& model = workspace_.scorer().model();
    const auto& scored = workspace_.scorer().scored();
    refreshModel();
    const Grid promise = model ? promiseGrid(*model, scored ? &scored->summary : nullptr) : Grid();
    promise_->setGrid(promise);
    promise_->fitHeight();
    promise_->setVisible(!promise.empty());
    summary_->setText(scored
                          ? qs(scored->ranked.table->name + ": " + alertsSentence(scored->summary))
                          : "New file");
    QStringList warnings;
    for (const std::string& warning :
         scored ? scoringNotes(scored->summary) : std::vector<std::string>()) {
        warnings.push_back(qs(warning));
    }
    showText(warnings_, warnings.join(' '));
    warnings_->setToolTip(plainTip(warnings.join('\n')));
    for (QWidget* part : std::initializer_list<QWidget*>{everyRow_, add_, export_, rows_}) {
        part->setVisible(scored != nullptr);
    }
    fileHint_->setVisible(!scored);
    rows_->clear();
    if (model) {
        rows_->setLeadingColumns({model->group, model->plan.amount});
    }
    rows_->model().setOrder({RowOrder::Key::Score, 0, true});
    listRows();
}

void ScorePage::listRows() {
    if (const auto scored = workspace_.scorer().scored()) {
        rows_->model().setRows(
            [scored, all = everyRow_->isChecked()] {
                return all ? scored->ranked : scored->alerts;
            },
            [scored](std::span<const Row> rows, const std::stop_token& stop) {
                return decidedReasonsOf(*scored, rows, stop);
            },
            RowsModel::Why::Shown);
    }
}

} // namespace fraudlens
