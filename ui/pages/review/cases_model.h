#pragma once

#include "ui/workspace/desk.h"

#include <QAbstractTableModel>

namespace fraudlens {

/// The desk's cases that a view lets through. A case that gets a verdict stays in its line until
/// the view changes.
class CasesModel : public QAbstractTableModel {
public:
    explicit CasesModel(const Desk& desk) : desk_(desk) {}

    /// The order of the columns.
    [[nodiscard]] static QueueView::Order orderOf(int column) {
        return static_cast<QueueView::Order>(column);
    }

    void setView(const QueueView& view);
    void showVerdicts();

    /// In the desk's cases.
    [[nodiscard]] std::size_t placeOf(int line) const {
        return places_.at(static_cast<std::size_t>(line));
    }
    /// -1 if it is not in view.
    [[nodiscard]] int lineOf(std::int64_t id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    const Desk& desk_;
    std::vector<std::size_t> places_;
};

} // namespace fraudlens
