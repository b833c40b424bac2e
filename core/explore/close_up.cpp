#include "core/explore/close_up.h"

namespace fraudlens {

CloseUp closeUpOf(const Dataset& data, const Overview& overview, const Selected& selected,
                  std::size_t facet, const std::optional<HistogramOptions>& options) {
    const Facet& own = overview.facets[facet];
    const NumberArray& values = own.source.numbers;
    CloseUp closeUp{.summaries = summarizeByClass(values, overview.classes, selected.rows())};
    if (options) {
        const Histogram whole = makeHistogram(values, data, *options);
        const RowSet shown =
            selected.rowsApartFrom(data, {&own.term, 1}) & overview.classes.labelled;
        closeUp.rebinned = {countedAmong(whole, values, shown.rows(), data.labels), whole};
    }
    return closeUp;
}

} // namespace fraudlens
