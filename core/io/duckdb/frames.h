#pragma once

#include <cstdint>

namespace fraudlens::reading {

/// The helper reads queries that each end in a zero byte, and answers in frames. A frame is its
/// kind, the length of the rest as a `FrameLength`, and the rest.
enum class Frame : char {
    Null,
    Number, ///< A double.
    Text,
    EndOfRow,
    Done,    ///< Also the first frame, once the database is open.
    Failure, ///< With its cause, in place of `Done`.
    NoLibrary
};

using FrameLength = std::uint32_t;

} // namespace fraudlens::reading
