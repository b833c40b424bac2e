#pragma once

#include <cstdint>

namespace fraudlens {

/// A row's number in its table, from 0, in file order.
using Row = std::uint32_t;

} // namespace fraudlens
