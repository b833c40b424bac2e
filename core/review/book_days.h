#pragma once

#include "core/review/book_changes.h"
#include "core/review/book_store.h"

namespace fraudlens::review {

/// Brings each day's payments in line with the files. Of two files, the one whose newest row is
/// later corrects the other, and else the one given later.
void mergeDays(BookStore& store, BookChanges& changes, const std::stop_token& stop);

} // namespace fraudlens::review
