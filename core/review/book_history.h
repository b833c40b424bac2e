#pragma once

#include "core/ledger/ledger.h"
#include "core/review/book_labels.h"

namespace fraudlens::review {

/// The ledger that a model's features look back on: the book's payments, and the rows that the
/// model brought from its training.
class BookHistory {
public:
    /// All must outlive it.
    BookHistory(BookStore& store, const BookLabels& labels, const Matching& matching,
                const std::stop_token& stop)
        : store_(store), labels_(labels), matching_(matching), stop_(stop) {}

    struct Rows {
        Ledger ledger;
        std::map<Day, std::vector<Row>> places; ///< Of each day's payments in it.
    };

    /// For scoring the days from `first` to `last`. The model must have history.
    [[nodiscard]] Rows upTo(const ModelSwitch& inForce, Day first, Day last);

private:
    [[nodiscard]] LedgerRows keptRows(const ModelSwitch& inForce, double from) const;
    void addDay(LedgerRows& rows, std::int64_t model, Day day);

    BookStore& store_;
    const BookLabels& labels_;
    const Matching& matching_;
    const std::stop_token& stop_;
};

/// The first day that bears on the scores of this one.
[[nodiscard]] Day firstDayBehind(const ModelSwitch& inForce, Day day);

} // namespace fraudlens::review
