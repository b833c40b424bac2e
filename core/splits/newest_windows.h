#pragma once

#include "core/splits/split.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// The fewest rows of each class that a default window trains on, and that the tests hold in all.
inline constexpr std::size_t fewestOfAClass = 5;

/// The midnight after the newest row whose label is in.
[[nodiscard]] double labelsEnd(const Dataset& data);

/// Whether more negatives and positives than these would cost a fit more time than they are worth.
[[nodiscard]] bool isPlenty(const std::array<std::size_t, 2>& classes);

/// The days before `end` that a default fit may train on: all of them, or else the fewest whole
/// weeks, from four, that hold plenty.
[[nodiscard]] TimeSpan pastUpTo(const Timeline& timeline, double end);

/// Windows with this gap and test from the newest labels back, for as long as their past is like
/// the newest one's. Up to two whose test lacks a class are passed over. The oldest comes first.
[[nodiscard]] std::vector<TimeWindow> newestWindows(const Dataset& data, const WindowDays& days,
                                                    std::optional<int> wanted = {});

/// The gap and test that suit the data's positives, if any forward split does, and the days that
/// the oldest window trains on.
[[nodiscard]] std::optional<WindowDays> fittingWindowDays(const Dataset& data);

} // namespace fraudlens
