#pragma once

#include "core/splits/split.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// The fewest rows of each class that a default window trains on, and that the tests hold in all.
inline constexpr std::size_t fewestOfAClass = 5;

/// The midnight after the newest row whose label is in.
[[nodiscard]] double labelsEnd(const Dataset& data);

/// Windows of these lengths from the newest labels back, for as long as they hold both classes.
/// Up to two whose test lacks a class are passed over. The oldest comes first.
[[nodiscard]] std::vector<TimeWindow> newestWindows(const Dataset& data, const WindowDays& days,
                                                    std::optional<int> wanted = {});

/// The lengths that suit the data's positives, if any forward split does.
[[nodiscard]] std::optional<WindowDays> fittingWindowDays(const Dataset& data);

} // namespace fraudlens
