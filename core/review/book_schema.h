#pragma once

#include "core/review/book_store.h"

namespace fraudlens::review {

inline constexpr std::int64_t bookVersion = 2;

/// Makes the tables of an empty file if `mayCreate`, and migrates those of an earlier version. Any
/// other file is an InputError, and stays as it is.
void prepareBook(BookStore& store, const std::filesystem::path& path, bool mayCreate);

} // namespace fraudlens::review
