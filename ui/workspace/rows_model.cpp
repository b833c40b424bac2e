#include "ui/workspace/rows_model.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"

#include <QGuiApplication>
#include <QPalette>
#include <QTimer>
#include <cmath>

namespace fraudlens {

RowsModel::RowsModel(Activities& activities, QObject* parent)
    : QAbstractTableModel(parent), listJob_(activities), annotateJob_(activities) {}

void RowsModel::setRows(Lister lister, Reasoner reasoner, Why why) {
    lister_ = std::move(lister);
    reasoner_ = std::move(reasoner);
    nextAnnotator_ = why == Why::Shown ? reasoner_ : Reasoner();
    relist();
}

void RowsModel::clear() {
    listJob_.cancel();
    annotateJob_.cancel();
    lister_ = {};
    annotator_ = nextAnnotator_ = {};
    filter_.clear();
    order_ = {};
    beginResetModel();
    list_ = std::make_shared<RowList>();
    endResetModel();
}

void RowsModel::setFilter(const QString& filter) {
    filter_ = filter.toStdString();
    relist();
}

void RowsModel::setOrder(const RowOrder& order) {
    order_ = order;
    relist();
}

void RowsModel::sort(int column, Qt::SortOrder order) {
    const int tableColumn = column - firstTableColumn();
    using enum RowOrder::Key;
    setOrder({.key = tableColumn >= 0 ? Column
                     : column > 0     ? Score
                                      : File,
              .column = static_cast<std::size_t>(std::max(tableColumn, 0)),
              .descending = order == Qt::DescendingOrder});
}

std::pair<int, Qt::SortOrder> RowsModel::sorting() const {
    const int column = order_.key == RowOrder::Key::Column
                           ? firstTableColumn() + static_cast<int>(order_.column)
                       : order_.key == RowOrder::Key::Score && !list_->scores.empty() ? 1
                                                                                      : 0;
    return {column, order_.descending ? Qt::DescendingOrder : Qt::AscendingOrder};
}

void RowsModel::relist() {
    if (!lister_) {
        return;
    }
    listJob_.start(
        "Listing rows",
        [lister = lister_, filter = filter_, order = order_](const BackgroundJob::Context& job) {
            return std::make_shared<const RowList>(arrange(lister(), filter, order, job.stop));
        },
        [this](std::shared_ptr<const RowList> list) {
            annotateJob_.cancel();
            beginResetModel();
            list_ = std::move(list);
            annotator_ = nextAnnotator_;
            annotations_.clear();
            endResetModel();
        },
        [this](const std::exception& error) {
            // The old rows may belong to another list, so none are shown.
            beginResetModel();
            list_ = std::make_shared<RowList>(RowList{.table = list_->table});
            endResetModel();
            emit filterRefused(causeOf(error));
        });
}

void RowsModel::exportTo(WriteQueue& writes, const std::filesystem::path& path) const {
    writes.add(path, [&writes, list = list_, reasoner = reasoner_](const Destination& target,
                                                                   const auto& job) {
        writeList(target, *list, reasoner, job.stop);
        const bool cut = reasoner && list->rows.size() > mostRowsWithReasons;
        return writes.saved(target, cut ? "The first " + formatCount(mostRowsWithReasons) +
                                              " rows have reasons."
                                        : "");
    });
}

int RowsModel::firstTableColumn() const {
    return list_->scores.empty() ? 1 : annotator_ ? 3 : 2;
}

std::optional<EntityName> RowsModel::linkAt(const QModelIndex& index) const {
    if (!isLinked_ || index.column() < firstTableColumn()) {
        return std::nullopt;
    }
    const Column& column = list_->table->columns[index.column() - firstTableColumn()];
    const Row row = list_->rows[index.row()];
    if (!isLinked_(column.name) || column.isMissing(row)) {
        return std::nullopt;
    }
    return EntityName{column.name, column.text(row)};
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(list_->rows.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !list_->table
               ? 0
               : firstTableColumn() + static_cast<int>(list_->table->columns.size());
}

bool RowsModel::isNumeric(int column) const {
    return column < firstTableColumn()
               ? column < 2
               : list_->table->columns[column - firstTableColumn()].kind == ColumnKind::Number;
}

QString RowsModel::gapBefore(int column) const {
    return isNumeric(column) ? "" : "  ";
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return headerData(index.column(), Qt::Horizontal, role);
    }
    if (role == Qt::BackgroundRole && list_->data &&
        list_->data->labels[list_->rows[index.row()]] != 0 && index.column() == 0) {
        QColor mark = positiveColour;
        mark.setAlpha(90);
        return mark;
    }
    if (role == Qt::ForegroundRole && linkAt(index)) {
        return QGuiApplication::palette().link();
    }
    if (role == Qt::ToolTipRole) {
        return plainTip(data(index, Qt::EditRole).toString().left(500));
    }
    if (role != Qt::DisplayRole && role != Qt::EditRole) {
        return {};
    }
    const Row row = list_->rows[index.row()];
    const bool brief = role == Qt::DisplayRole;
    if (index.column() >= firstTableColumn()) {
        const Column& column = list_->table->columns[index.column() - firstTableColumn()];
        return brief ? gapBefore(index.column()) + qs(column.briefText(row)).left(200)
                     : qs(column.text(row));
    }
    if (index.column() == 1) {
        const double score = list_->scores[index.row()];
        const QString text =
            std::isnan(score) ? QString() : qs(brief ? formatScore(score) : formatExact(score));
        return brief && text.contains('.') ? text.leftJustified(5, '0') : text;
    }
    return index.column() == 0 ? QString::number(list_->table->lineOf(row) + 1)
                               : (brief ? gapBefore(2) : "") + annotation(index.row());
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue((isNumeric(section) ? Qt::AlignRight : Qt::AlignLeft) |
                                   Qt::AlignVCenter);
    }
    if (role == Qt::ToolTipRole && section == 0) {
        return "The row's place in the file, from 1. The command line counts from 0.";
    }
    if (role != Qt::DisplayRole && role != Qt::EditRole) {
        return {};
    }
    const QString name = section < firstTableColumn()
                             ? QStringList{"Row", "Score", "Why"}.at(section)
                             : qs(list_->table->columns[section - firstTableColumn()].name);
    if (role == Qt::EditRole) {
        return name;
    }
    return gapBefore(section) + name +
           (sorting().first != section ? ""
            : order_.descending        ? " ▾"
                                       : " ▴");
}

QString RowsModel::annotation(int place) const {
    const auto known = annotations_.find(list_->rows[place]);
    if (known != annotations_.end()) {
        return known->second;
    }
    auto* const self = const_cast<RowsModel*>(this);
    QTimer::singleShot(0, self, [self, place] { self->annotateFrom(place); });
    return "…";
}

void RowsModel::annotateFrom(int place) {
    constexpr int rowsAtOnce = 10;
    constexpr std::size_t mostKept = 20'000;
    if (annotateJob_.busy() || !annotator_ || place >= rowCount() ||
        annotations_.contains(list_->rows[place])) {
        return;
    }
    annotateJob_.start(
        {},
        [annotator = annotator_, list = list_, place,
         end = std::min(place + rowsAtOnce, rowCount())](const BackgroundJob::Context& job) {
            std::map<Row, QString> found;
            const std::span<const Row> rows = std::span(list->rows).subspan(place, end - place);
            const std::vector<std::string> reasons = annotator(rows, job.stop);
            for (std::size_t next = 0; next < rows.size(); ++next) {
                found[rows[next]] = qs(reasons[next]);
            }
            return found;
        },
        [this](std::map<Row, QString> found) {
            if (annotations_.size() > mostKept) {
                annotations_.clear();
            }
            annotations_.merge(found);
            // The view then asks again for the rows that it shows.
            emit dataChanged(index(0, 2), index(rowCount() - 1, 2));
        });
}

} // namespace fraudlens
