#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace fraudlens {

class SplitMethod;

enum class Protocol { Automatic, Folds, HoldOut, GivenFolds, ByTime };

struct WindowDays {
    double train = 28;
    double gap = 7;
    double test = 7;

    bool operator==(const WindowDays&) const = default;
};

inline constexpr int mostSplits = 1000;

/// How the user asks for models to be tested.
struct Validation {
    Protocol protocol = Protocol::Automatic;
    int folds = 10;
    int repeats = 3;
    bool splitCopies = false; ///< The published protocol: copies of a record may part.
    double testShare = 0.25;
    std::optional<WindowDays> days; ///< Unset: as long as the positives need.
    std::optional<double> start;    ///< In the unit of the time column.
    std::optional<int> windows;
    bool dropKnownGroups = false;
    std::uint64_t seed = 1;

    bool operator==(const Validation&) const = default;
};

/// What decided the protocol.
enum class ProtocolCause {
    Stated,
    FoldColumn,
    GroupLabel,
    NoDates,
    ShortLog,
    LongLog,
    FewPositives
};

struct ProtocolReason {
    ProtocolCause cause = ProtocolCause::Stated;
    double days = 0;             ///< That the rows span.
    std::size_t foldsFilled = 0; ///< Where they are fewer than usual.
};

/// A validation with the automatic choices made.
struct SplitRule {
    Validation validation;
    /// Unless the user stated it, windows are laid out from the newest rows back, and rows whose
    /// labels are not in yet are left out.
    bool byDefault = false;
    ProtocolReason reason;

    [[nodiscard]] const SplitMethod& method() const;
};

} // namespace fraudlens
