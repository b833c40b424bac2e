#pragma once

#include "core/table/table.h"
#include "core/table/value_list.h"

namespace fraudlens {

/// Reads the list that a rule names. A relative path is tried from the working folder, and then
/// from `folder`. `usual` settles what the file leaves open.
[[nodiscard]] ValueList readValueList(const ValueList::Source& source,
                                      const std::filesystem::path& folder,
                                      const ReadOptions& usual);

} // namespace fraudlens
