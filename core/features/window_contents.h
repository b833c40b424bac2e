#pragma once

// What one row sees in its rolling window. A history measure is a function of one of these, and
// that choice says which pass through the rows serves it.

#include <cstddef>
#include <cstdint>

namespace fraudlens {

/// A run of positives is followed back this far.
inline constexpr std::size_t longestRun = 100;

enum class WindowPass { Rows, Shape, Labels, Reports, Pairs };

/// Whose rows a window holds.
enum class WindowOwner {
    Entity, ///< Those with the row's value of one key, such as its card.
    Pair,   ///< Those that also share its value of another key, such as its country.
    Other   ///< Those with its value of another entity, such as its terminal.
};

struct WindowKind {
    WindowPass pass;
    WindowOwner owner;
    bool usesAmounts;
};

struct EarlierRows {
    static constexpr WindowKind kind{WindowPass::Rows, WindowOwner::Entity, false};
    std::uint32_t count;
    double hoursSinceLast;
};

/// Each is NaN where there is no amount.
struct EarlierAmounts {
    static constexpr WindowKind kind{WindowPass::Rows, WindowOwner::Entity, true};
    double own;
    double mean;
};

struct AmountShape {
    static constexpr WindowKind kind{WindowPass::Shape, WindowOwner::Entity, true};
    double own;
    double mean;
    double largest;
    double meanOfLastQuarter;
};

/// A window of labels ends one label delay before the row.
struct KnownLabels {
    static constexpr WindowKind kind{WindowPass::Labels, WindowOwner::Entity, false};
    std::uint32_t labelled;
    std::uint32_t positives;
    double daysSincePositive; ///< If there is one.
};

/// The known positives that are later than every other labelled row of the window.
struct PositiveRun {
    static constexpr WindowKind kind{WindowPass::Labels, WindowOwner::Entity, false};
    std::size_t length;
    double daysSinceStart;
};

/// The positives whose own date says that they have been reported. They need not wait out the
/// delay, so this window ends at the row.
struct ReportedPositives {
    static constexpr WindowKind kind{WindowPass::Reports, WindowOwner::Entity, false};
    std::uint32_t count;
    double daysSinceNewest; ///< If there is one.
};

struct PairRows {
    static constexpr WindowKind kind{WindowPass::Pairs, WindowOwner::Pair, false};
    std::uint32_t count;
};

struct OtherEntityRows {
    static constexpr WindowKind kind{WindowPass::Pairs, WindowOwner::Other, false};
    std::uint32_t distinctEntities; ///< Of the first key, such as the cards on a terminal.
};

} // namespace fraudlens
