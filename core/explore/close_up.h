#pragma once

#include "core/explore/selection.h"

namespace fraudlens {

/// What a column of numbers shows when it is enlarged.
struct CloseUp {
    /// Other bins than the facet's own: among the rows that its chart shows, and among all.
    struct Rebinned {
        Histogram shown;
        Histogram whole;
    };

    std::optional<Rebinned> rebinned;
    ClassSummaries summaries; ///< Of the selected rows.
};

/// Without options it keeps the facet's bins.
[[nodiscard]] CloseUp closeUpOf(const Dataset& data, const Overview& overview,
                                const Selected& selected, std::size_t facet,
                                const std::optional<HistogramOptions>& options);

} // namespace fraudlens
