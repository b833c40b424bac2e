#pragma once

#include "core/present/plot_geometry.h"
#include "core/table/summary.h"
#include "core/thresholds/tuning.h"

namespace fraudlens {

enum class CurveView { PrecisionRecall, Roc, Gain };

/// Where some counts lie in a view. With no alerts, precision is drawn as 1.
[[nodiscard]] PlotPoint plotPoint(const Confusion& counts, CurveView view);

/// The line through a curve's corners, as steps for precision and recall.
[[nodiscard]] std::vector<PlotPoint> outline(const ThresholdCurve& corners, CurveView view);

/// The observed score whose point lies nearest to `target`.
[[nodiscard]] double nearestThreshold(const ThresholdCurve& curve, CurveView view,
                                      PlotPoint target);

/// The same among candidates, by their place along the view's x axis.
[[nodiscard]] double thresholdAlong(const Candidates& candidates, CurveView view, double x);

/// The counts at evenly spaced thresholds from the lowest score to the highest.
[[nodiscard]] std::vector<OperatingPoint> evenThresholds(const ThresholdCurve& curve,
                                                         std::size_t count);

/// Each class's scores, in equal bins.
[[nodiscard]] Histogram scoreHistogram(const ThresholdCurve& curve, std::size_t bins);

/// The outline of the area in which the middle 8 in 10 of two or more outlines lie.
[[nodiscard]] std::vector<PlotPoint> bandAround(std::span<const std::vector<PlotPoint>> lines);

} // namespace fraudlens
