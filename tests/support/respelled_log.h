#pragma once

#include <cstdint>
#include <string>

namespace fraudlens::test {

/// A simulated log, `line,order_id,time,card,shop,member,amount,status`, in spellings that the seed
/// picks. Twelve seeds in a row meet each of them. `line` gives the order of the lines.
struct RespelledLog {
    std::string csv;
    std::string positive; ///< Its value of `status`.
};

[[nodiscard]] RespelledLog respelledLog(std::uint64_t seed);

} // namespace fraudlens::test
