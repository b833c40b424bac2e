#pragma once

#include "core/explore/close_up.h"
#include "core/workflow/open_data.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// One column's chart under a selection, and what pointing at it means.
class FacetChart {
public:
    enum class Shows {
        Tile,   ///< Small: a histogram, or the rates of a few values.
        Spread, ///< Where the rows lie.
        Rates
    };

    using Rebinned = CloseUp::Rebinned;

    FacetChart(std::shared_ptr<const OpenData> open, const Selected& selected, std::size_t facet,
               Shows shows, const Rebinned* rebinned = nullptr);

    [[nodiscard]] const ChartSpec& spec() const { return spec_; }
    [[nodiscard]] const Facet& facet() const { return open_->overview.facets[facet_]; }
    /// Whether its values run along x, so that a drag takes a range of them.
    [[nodiscard]] bool takesRanges() const { return facet().shape != Facet::Shape::Values; }

    [[nodiscard]] QString hover(PlotPoint point) const;
    /// The facet's condition after a click; empty to take it away, and nothing where no bar is.
    [[nodiscard]] std::optional<std::string> conditionAt(PlotPoint point, bool extending) const;
    [[nodiscard]] std::string conditionAcross(double from, double to, double tolerance) const;

private:
    void drawBins(const Selected& selected, const Rebinned* rebinned);
    void drawBars(const Selected& selected);
    void shade(double from, double to);
    [[nodiscard]] bool isOnMissing(double x) const;
    [[nodiscard]] std::size_t barAt(PlotPoint point) const;
    [[nodiscard]] double valueAt(double x) const;

    std::shared_ptr<const OpenData> open_;
    std::size_t facet_;
    Shows shows_;
    ChartSpec spec_;
    Histogram histogram_;
    std::vector<CategoryBar> bars_;
    std::vector<Bin> chosen_; ///< The bins that its own condition has selected.
};

/// " Selected: amount > 500.", for a caption; nothing if every row is.
[[nodiscard]] QString selectionCaption(const Selection& selection);

} // namespace fraudlens
