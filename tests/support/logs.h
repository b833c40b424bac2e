#pragma once

#include <cstdint>
#include <string>

namespace fraudlens::test {

/// 2024-01-01, a Monday, in days since 1970.
inline constexpr int firstLogDay = 19723;

struct LogShape {
    int days = 49;
    int perDay = 100;
    int firstDay = 0;
    int unripeDays = 0; ///< The last days, in which no fraud is labelled.
    double fraudShare = 0.05;
    double strength = 2; ///< How far frauds lie from the rest in `signal`; 0 makes labels a coin's.
    int cards = 200;
    int shops = 30;
    std::uint64_t seed = 1;
    bool header = true;
};

/// Simulated and steady: `time,card,shop,signal,amount,fraud`, where only `signal` tells anything.
[[nodiscard]] std::string simulatedLog(const LogShape& shape = {});

} // namespace fraudlens::test
