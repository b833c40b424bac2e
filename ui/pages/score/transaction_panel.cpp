#include "ui/pages/score/transaction_panel.h"

#include "core/base/format.h"
#include "ui/charts/chart_view.h"
#include "ui/common/widgets.h"
#include "ui/plots/explain_plots.h"
#include "ui/workspace/workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QCompleter>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace fraudlens {
namespace {

void suggestValues(QLineEdit* field, const TrainedModel& model, const ColumnSpec& column) {
    constexpr std::size_t mostSuggested = 500;
    field->setPlaceholderText(column.kind == ColumnKind::DateTime ? "such as 2025-01-31 14:30"
                                                                  : "missing");
    QStringList values;
    for (const FeatureProfile& profile : model.profiles) {
        for (std::size_t level = 0; profile.feature.column == column.name &&
                                    level < std::min(profile.levels.size(), mostSuggested);
             ++level) {
            values.push_back(qs(profile.levels[level]));
        }
    }
    if (!values.empty()) {
        field->setCompleter(new QCompleter(values, field));
        field->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    }
}

} // namespace

TransactionPanel::TransactionPanel(Workspace& workspace)
    : workspace_(workspace), form_(makeScrolling(new QWidget)),
      verdict_(named(makeLabel(), "verdict", {})), reasons_(new ChartView("typedReasons")) {
    QPushButton* pasteButton = makeButton(
        "paste", "Paste a line",
        "Fill the values from a CSV line on the clipboard, with or without its header.",
        [this] { paste(); }, "link");
    QPushButton* clear = makeButton(
        "clear", "Clear", {}, [this] { setCells(std::vector<std::string>(cells_.size())); },
        "link");
    setLayout(down({makeCard(down({across({makeCaption("One row", "heading"), Stretch(),
                                           pasteButton, clear, reasons_->makeExportButton()}),
                                   verdict_,
                                   {reasons_, 4},
                                   {form_, 5}}))}));
    Scorer& scorer = workspace.scorer();
    connect(&scorer, &Scorer::modelChanged, this, &TransactionPanel::rebuild);
    connect(&scorer, &Scorer::typedScored, this, &TransactionPanel::showVerdict);
    connect(&scorer, &Scorer::typedRefused, this, [this](const QString& cause) {
        verdict_->setText(cause);
        setLook(verdict_, "problem");
        reasons_->setHint({});
    });
}

void TransactionPanel::rebuild() {
    if (!workspace_.scorer().model()) {
        return;
    }

    const TrainedModel& model = *workspace_.scorer().model();
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 4, 0);
    form->setVerticalSpacing(3);
    fields_.clear();
    constexpr std::size_t mostFields = 100;
    cells_.assign(model.columns.size(), {});
    for (const ColumnSpec& column : model.columns | std::views::take(mostFields)) {
        QLineEdit* field = fields_.emplace_back(named(new QLineEdit, "field", qs(column.name)));
        suggestValues(field, model, column);
        form->addRow(makeCaption(fontMetrics().elidedText(qs(column.name), Qt::ElideMiddle, 260)),
                     field);
        connect(field, &QLineEdit::textChanged, this, &TransactionPanel::rescore);
    }
    if (cells_.size() > mostFields) {
        form->addRow(makeLabel(qs("Paste a line or select a row to fill the other " +
                                  formatCount(cells_.size() - mostFields) + "."),
                               "muted"));
    }
    form_->setWidget(makePane(form));
    form_->setMaximumHeight(form->sizeHint().height() + 2 * fontMetrics().height());
    QWidget* before = reasons_;
    for (QLineEdit* field : fields_) {
        setTabOrder(std::exchange(before, field), field);
    }
    rescore();
}

void TransactionPanel::setCells(const std::vector<std::string>& cells) {
    cells_ = cells;
    for (std::size_t place = 0; place < fields_.size(); ++place) {
        const QSignalBlocker quiet(fields_[place]);
        fields_[place]->setText(qs(cells[place]));
    }
    rescore();
}

void TransactionPanel::paste() {
    const Scorer& scorer = workspace_.scorer();
    const std::array layouts{scorer.scored() ? scorer.scored()->ranked.table : nullptr,
                             workspace_.open() ? workspace_.open()->data->table : nullptr};
    try {
        setCells(
            cellsOfText(*scorer.model(), QApplication::clipboard()->text().toStdString(), layouts));
    } catch (const InputError& error) {
        emit workspace_.activities().problem(error.what());
    }
}

void TransactionPanel::rescore() {
    std::ranges::transform(fields_, cells_.begin(),
                           [](const QLineEdit* field) { return field->text().toStdString(); });
    workspace_.scorer().scoreTyped(cells_);
}

void TransactionPanel::showVerdict(const TypedScore& explanation) {
    if (std::ranges::all_of(fields_,
                            [](const QLineEdit* field) { return field->text().isEmpty(); })) {
        verdict_->setText("Type values below, paste a CSV line, or select a row of a scored file.");
        setLook(verdict_, "muted");
        reasons_->setHint("Its reasons appear here.");
        return;
    }
    const TrainedModel& model = *workspace_.scorer().model();
    const bool alert = explanation.decision != Decision::Allow;
    std::string verdict = model.hasDecisions ? fmt::format("{}. ", nameOf(explanation.decision))
                          : alert            ? "alert. "
                                             : "no alert. ";
    verdict += explanation.rule.empty() ? "" : explanation.rule + ". ";
    verdict += model.entry.isRule() ? "" : reasonSentence(explanation, model.wording);
    verdict_->setText(
        capitalised(verdict) +
        (explanation.byTwin ? " Scored without history, as earlier days are missing." : ""));
    setLook(verdict_, alert ? "notice" : "done");
    reasons_->setChart(reasonsPlot(explanation, model.wording, false));
}

} // namespace fraudlens
