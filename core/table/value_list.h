#pragma once

#include <string>
#include <vector>

namespace fraudlens {

/// The values that a condition looks for in a file, as in `card in file("blocked.csv")`.
struct ValueList {
    struct Source {
        std::string file;
        std::string column; ///< Empty leaves it to the file.
        std::string term;   ///< What is looked for in it.

        bool operator==(const Source&) const = default;
    };

    Source source;
    std::vector<std::string> values;
    /// When each was listed, in seconds since 1970. Empty where the file does not say.
    std::vector<double> since;

    bool operator==(const ValueList&) const = default;
};

inline constexpr std::size_t longestValueList = 1'000'000;

} // namespace fraudlens
