#pragma once

#include "core/review/case_book.h"

#include <array>

namespace fraudlens::test {

/// Returns the verdict that stood.
inline CaseVerdict judge(CaseBook& book, std::int64_t id, CaseVerdict verdict,
                         std::optional<CaseVerdict> onlyOver = {}) {
    return book.judge(std::array{CaseBook::Ruling{id, CaseBook::judgementNow(verdict), onlyOver}})
        .front()
        .verdict;
}

} // namespace fraudlens::test
