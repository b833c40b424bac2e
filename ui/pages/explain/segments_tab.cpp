#include "ui/pages/explain/segments_tab.h"

#include "core/present/desk_words.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QLabel>

namespace fraudlens {

SegmentsTab::SegmentsTab(Workspace& workspace)
    : workspace_(workspace), by_(named(new QComboBox, "segmentBy", "Break the results down by")),
      table_(named(new GridTable, "segments", "Results in each segment")),
      job_(workspace.activities()) {
    by_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setLayout(down({makeCard(down(
        {across(
             {makeCaption("By", "heading"),
              by_,
              {makeLabel("Click a figure to list its rows. Brackets hold 95% intervals. A ratio "
                         "far over 1× means that this group gets more false alerts than the rest.",
                         "muted"),
               1}}),
         {table_, 1}}))}));
    connect(&workspace, &Workspace::dataChanged, this, &SegmentsTab::listChoices);
    connect(&workspace.tuner(), &Tuner::thresholdChanged, this, &SegmentsTab::refresh);
    connect(by_, &QComboBox::activated, this, [this] {
        tested_.reset();
        refresh();
    });
    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& cell) {
        constexpr std::array outcomes{Outcome::Caught, Outcome::Missed, Outcome::FalseAlarm};
        const QString heading =
            table_->model()->headerData(cell.column(), Qt::Horizontal).toString();
        const qsizetype named = QStringList{"Caught", "Missed", "False alerts"}.indexOf(heading);
        if (segments_) {
            emit segmentChosen(segments_, places_.at(cell.row()),
                               named < 0 ? std::nullopt : std::optional(outcomes.at(named)));
        }
    });
}

void SegmentsTab::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SegmentsTab::listChoices() {
    const Dataset& dataset = *workspace_.open()->data;
    by_->clear();
    choices_.clear();
    tested_.reset();
    const auto add = [&](const QString& name, SegmentBy by) {
        by_->addItem(name.left(60));
        choices_.push_back(std::move(by));
    };
    if (spansWeeks(dataset)) {
        add("Week", {SegmentBy::Kind::Week});
    }
    if (!dataset.amounts.empty()) {
        add("Amount band", {SegmentBy::Kind::Amount});
    }
    for (const Column& column : dataset.table->columns) {
        if (column.kind != ColumnKind::DateTime && column.name != dataset.labelColumn) {
            add(qs(column.name), {.column = column.name});
        }
    }
}

void SegmentsTab::refresh() {
    const Tuner& tuner = workspace_.tuner();
    if (!isVisible() || !workspace_.hasCurrentResults() || by_->currentIndex() < 0) {
        return;
    }
    if (std::exchange(tested_, tuner.chosen()->tuning->tested) != tested_) {
        segments_.reset();
        job_.start(
            {},
            [dataset = workspace_.open()->data, tested = tested_,
             by = choices_[by_->currentIndex()]](const BackgroundJob::Context&) {
                return std::make_shared<const Segments>(makeSegments(*dataset, *tested, by));
            },
            [this](std::shared_ptr<const Segments> made) {
                segments_ = std::move(made);
                refresh();
            });
    } else if (segments_) {
        places_.clear();
        table_->setGrid(segmentGrid(*workspace_.open()->data, *tuner.chosen()->tuning, *segments_,
                                    tuner.policy(), &places_));
    }
}

} // namespace fraudlens
