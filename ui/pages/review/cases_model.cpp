#include "ui/pages/review/cases_model.h"

#include "core/base/format.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

constexpr std::array caseColumns{"Day", "Card", "Amount", "Score", "State", "Raised by"};

std::string cellOf(const Case& one, QueueView::Order column) {
    using enum QueueView::Order;
    switch (column) {
    case Day:
        return one.day;
    case Card:
        return one.card;
    case Amount:
        return std::isnan(one.amount) ? "" : formatAmount(one.amount);
    case Score:
        return formatScore(one.score);
    case State:
        return std::string(nameOf(one.state()));
    case Reasons:
        break;
    }
    return one.reasons;
}

QVariant alignmentOf(QueueView::Order column) {
    const bool isNumber = column == QueueView::Order::Amount || column == QueueView::Order::Score;
    return static_cast<int>((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

} // namespace

void CasesModel::setView(const QueueView& view) {
    beginResetModel();
    places_ = queueOf(desk_.cases(), view);
    endResetModel();
}

void CasesModel::showVerdicts() {
    if (!places_.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

int CasesModel::lineOf(std::int64_t id) const {
    const auto found =
        std::ranges::find(places_, id, [&](std::size_t place) { return desk_.cases()[place].id; });
    return found == places_.end() ? -1 : static_cast<int>(found - places_.begin());
}

int CasesModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(places_.size());
}

int CasesModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(caseColumns.size());
}

QVariant CasesModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || placeOf(index.row()) >= desk_.cases().size()) {
        return {};
    }
    const Case& one = desk_.cases()[placeOf(index.row())];
    const QueueView::Order column = orderOf(index.column());
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return qs(cellOf(one, column));
    case Qt::ToolTipRole:
        return plainTip(qs(cellOf(one, column)));
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case Qt::ForegroundRole:
        return one.state() == CaseState::Open ? QVariant() : neutralColour;
    default:
        return {};
    }
}

QVariant CasesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(orderOf(section));
    }
    return role == Qt::DisplayRole || role == Qt::EditRole
               ? caseColumns.at(static_cast<std::size_t>(section))
               : QVariant();
}

} // namespace fraudlens
