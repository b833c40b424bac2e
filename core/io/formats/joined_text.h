#pragma once

#include "core/io/formats/table_source.h"

#include <functional>
#include <span>

namespace fraudlens::reading {

/// The rows of several tables under the first one's header, whatever the order of their columns.
/// `open` is called for one at a time. A name may be a path, whose folders give columns.
[[nodiscard]] TableText joinedText(TextSpool&& spool, std::span<const std::string> names,
                                   const std::function<TableText(std::size_t)>& open);

} // namespace fraudlens::reading
