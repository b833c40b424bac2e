#pragma once

#include "core/review/book_labels.h"

#include <set>

namespace fraudlens::review {

/// Deals the alerts that no touched case holds into open cases: one to a card and day, the highest
/// score first, while the day's budget lasts. `scored` are the days that were scored anew.
void dealCases(BookStore& store, const std::set<Day>& scored, const Matching& matching,
               BookChanges& changes);

} // namespace fraudlens::review
