#pragma once

#include "core/features/timeline.h"
#include "core/ledger/label.h"

namespace fraudlens {

/// The newest days, which hold far fewer positives than those before, as when chargebacks for them
/// have yet to arrive; or in which only the positives have a label. Their labels are
/// right-censored, or immature.
struct UnripeDays {
    TimeSpan span;
    double expectedPositives = 0;
    bool byLabelTimes = false; ///< The labels' own times show it, whatever those days hold.
};

/// What the labels' own times show; all 0 without them.
struct LabelArrival {
    double days = 0; ///< Within so many whole days, 19 positives in 20 are known.
    double asOf = 0; ///< The newest time of any row or label.
    /// False if they merely repeat the positives' own times, as a list of transactions does.
    bool telling = false;
};

[[nodiscard]] LabelArrival labelArrival(const Timeline& timeline,
                                        std::span<const std::uint8_t> labels,
                                        std::span<const double> times,
                                        std::span<const double> labelTimes);

/// `times` are those of every row, with a label or without.
[[nodiscard]] std::optional<UnripeDays>
findUnripeDays(const Timeline& timeline, std::span<const double> times, LabelArrival arrival = {});

/// The label delay in days: what the labels' own times show, else the unripe days, else the usual.
[[nodiscard]] double labelDelayOf(const Timeline& timeline, const LabelArrival& arrival,
                                  const std::optional<UnripeDays>& unripe);

/// By whether the older rows, whose labels would be in by now, mostly have one.
[[nodiscard]] Unreported unreportedIn(const Timeline& timeline, std::span<const double> times);

} // namespace fraudlens
