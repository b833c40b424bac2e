#pragma once

#include "core/review/book_history.h"

#include <set>

namespace fraudlens::review {

/// Scores each day whose model, payments or known labels are not those that it was scored with, and
/// returns those days. The model in force scores a day with only what was known then.
std::set<Day> scoreDays(BookStore& store, const Matching& matching, BookChanges& changes,
                        const std::stop_token& stop);

/// "the rows of 2018-10-01", or nothing if the newest day was scored with its history.
[[nodiscard]] std::string missingOnNewestDay(BookStore& store);

/// The model that scored a day, or its fallback if that did.
[[nodiscard]] std::shared_ptr<const TrainedModel> scorerOf(BookStore& store, const BookedDay& day);

/// What was decided for each payment of a day.
[[nodiscard]] std::vector<Decision> decisionsOn(BookStore& store, const BookedDay& day);

} // namespace fraudlens::review
