#include "ui/pages/review/monitor_tab.h"

#include "core/base/format.h"
#include "core/present/book_words.h"
#include "core/table/words.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/table_views.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/plots/desk_plots.h"
#include "ui/workspace/workspace.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>

#include <algorithm>
#include <array>

namespace fraudlens {
namespace {

QDialog* makeDeskDialog(QWidget* parent, const char* id, const QString& title) {
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName(id);
    dialog->setWindowTitle(title);
    return dialog;
}

void showMissed(QWidget* parent, const QString& week, const Grid& missed) {
    constexpr std::size_t mostLines = 2000;
    QDialog* dialog = makeDeskDialog(parent, "missedDialog", "Missed in the week from " + week);
    auto* table = named(new GridTable, "missedRows", "The positives that raised no alert");
    table->setGrid({missed.begin(), missed.begin() + static_cast<std::ptrdiff_t>(
                                                         std::min(missed.size(), mostLines + 1))});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    const std::string count =
        formatCount(missed.size() - 1, "known positive", "known positives") + " raised no alert";
    dialog->setLayout(down({makeLabel(qs(count + (missed.size() > mostLines + 1
                                                      ? ". These have the largest amounts."
                                                      : ". The largest amounts come first.")),
                                      "heading"),
                            {table, 1},
                            buttons},
                           12));
    dialog->resize(860, 480);
    openDialog(dialog);
}

void askToSwitch(QWidget* parent, Desk& desk, const Retraining& retraining) {
    QDialog* dialog = makeDeskDialog(parent, "retrainDialog", "The model in use, and a new one");
    auto* table = named(new GridTable, "retrainFigures", "Both models on the same rows");
    table->setGrid(retrainGrid(retraining));
    table->fitHeight();
    const bool better = retraining.better.value_or(false);
    QPushButton* keep = makeButton(
        "keepModel", "&Keep the model in use", {}, [dialog] { dialog->reject(); },
        better ? "" : "primary");
    QPushButton* use = makeButton(
        "useNewModel", "&Switch to the new model",
        "It takes over from the next new day. You can switch back.",
        [dialog, &desk, model = retraining.model] {
            desk.switchToRetrained(model);
            dialog->accept();
        },
        better ? "primary" : "");
    (better ? use : keep)->setDefault(true);
    dialog->setLayout(down({named(makeLabel(qs(retrainSentence(retraining))), "retrainVerdict", {}),
                            table, across({Stretch(), keep, use})},
                           12));
    table->setVisible(retraining.windows() > 0);
    dialog->setMinimumWidth(520);
    openDialog(dialog);
}

class MonitorTab : public QWidget {
public:
    explicit MonitorTab(Workspace& workspace) : workspace_(workspace), desk_(workspace.desk()) {
        auto* grid = new QGridLayout;
        for (int place = 0; const auto& [figure, view] : charts_) {
            grid->addWidget(makeChartCard(view, {}), place / 2, place % 2);
            view->setHover([this](PlotPoint point) { return hoverText(point); });
            ++place;
        }
        weeks_->setSelectionMode(QAbstractItemView::SingleSelection);
        QWidget* table = makeCard(down(
            {across({makeCaption("Weeks", "heading"), Stretch(),
                     makeCaption("Click a week to list the frauds that were missed", "muted")}),
             {weeks_, 1},
             notes_}));
        work_ = makeSplitter(Qt::Vertical, {{makePane(grid), 400}, {table, 190}});
        grid->setContentsMargins(0, 0, 0, 0);
        setLayout(down({across({{status_, 1}, retrain_, report_}), {work_, 1}, {hint_, 1}}, 6));
        work_->hide();

        connect(&desk_, &Desk::monitored, this, &MonitorTab::showWeeks);
        connect(&desk_, &Desk::casesChanged, this,
                [this] { isVisible() ? desk_.monitor() : void(); });
        connect(&desk_, &Desk::closing, this, [this] { showWeeks({}); });
        connect(&desk_, &Desk::missedRead, this, [this](const QString& week, const Grid& missed) {
            showMissed(this, week, missed);
        });
        connect(&desk_, &Desk::retrained, this,
                [this](const Retraining& retraining) { askToSwitch(this, desk_, retraining); });
        const auto listMissed = [this] {
            if (const int line = weeks_->currentIndex().row(); line >= 0) {
                desk_.readMissed(monitoring_.weeks.at(monitoring_.weeks.size() - 1 -
                                                      static_cast<std::size_t>(line)));
            }
        };
        connect(weeks_, &QAbstractItemView::clicked, this, listMissed);
        weeks_->addAction("List the missed frauds", Qt::Key_Return, this, listMissed)
            ->setShortcutContext(Qt::WidgetShortcut);
    }

protected:
    /// Another program may have added days, and then the whole page must follow.
    void showEvent(QShowEvent* /*event*/) override { desk_.reload(); }

private:
    void showWeeks(const Monitoring& monitoring) {
        monitoring_ = monitoring;
        const bool below = monitoring.status == DeskStatus::Below;
        status_->setText(qs(statusSentence(monitoring)));
        setLook(status_, below                                      ? "problem"
                         : monitoring.status == DeskStatus::Holding ? "done"
                                                                    : "notice");
        setLook(retrain_, below ? "primary" : "");
        const bool hasWeeks = !monitoring.weeks.empty();
        work_->setVisible(hasWeeks);
        hint_->setVisible(!hasWeeks);
        report_->setEnabled(hasWeeks);
        retrain_->setEnabled(monitoring.model != nullptr);
        if (!hasWeeks) {
            return;
        }
        for (const auto& [figure, view] : charts_) {
            if (figure == DeskFigure::Money && monitoring.model->plan.amount.empty()) {
                view->setHint("These payments have no amount.");
            } else {
                view->setChart(deskPlot(monitoring, figure));
            }
        }
        Grid newestFirst = weekGrid(monitoring);
        std::reverse(newestFirst.begin() + 1, newestFirst.end());
        weeks_->setGrid(newestFirst);
        weeks_->clearSelection();
        notes_->setText(qs(movedSentence(monitoring) + " " + weekFootnote(monitoring)));
    }

    [[nodiscard]] QString hoverText(PlotPoint point) const {
        if (monitoring_.weeks.empty()) {
            return {};
        }
        const Grid grid = weekGrid(monitoring_);
        const std::size_t week = weekAt(monitoring_, point.x);
        QStringList lines;
        for (std::size_t column = 0; column + 1 < grid.front().size(); ++column) {
            lines.push_back(qs(grid.front()[column] + " " + grid[week + 1][column]));
        }
        if (const std::vector<std::string>& moved = monitoring_.weeks[week].moved; !moved.empty()) {
            lines.push_back(qs("Drifted: " + shortList(moved, 4)));
        }
        return lines.join('\n');
    }

    Workspace& workspace_;
    Desk& desk_;
    Monitoring monitoring_;
    std::array<std::pair<DeskFigure, ChartView*>, 4> charts_{
        {{DeskFigure::Recall, new ChartView("weeklyRecall")},
         {DeskFigure::Precision, new ChartView("weeklyPrecision")},
         {DeskFigure::Alerts, new ChartView("weeklyAlerts")},
         {DeskFigure::Money, new ChartView("weeklyMoney")}}};
    QLabel* status_ = named(makeLabel(), "deskStatus", {});
    QLabel* notes_ = named(makeLabel({}, "muted"), "deskNotes", {});
    QLabel* hint_ = makeHint("Each week's alerts, precision, recall and money appear here,\nonce "
                             "the book has payments from after its model's training.");
    GridTable* weeks_ = named(new GridTable, "deskWeeks", "The desk's weeks");
    QWidget* work_ = nullptr;
    QPushButton* retrain_ =
        makeButton("retrain", "Re&train",
                   "Fit the model afresh on the book's rows, and compare it with the one in use.",
                   [this] { desk_.retrain(); });
    QPushButton* report_ = makeButton("deskReport", "&Write report…", {}, [this] {
        askToSave(this, "Write a report", qs(desk_.path().stem().string()) + " report",
                  {"PDF (*.pdf)", "Web page (*.html)"},
                  [this](const auto& path) { workspace_.exportDeskReport(path, monitoring_); });
    });
};

} // namespace

QWidget* makeMonitorTab(Workspace& workspace) {
    return new MonitorTab(workspace);
}

} // namespace fraudlens
