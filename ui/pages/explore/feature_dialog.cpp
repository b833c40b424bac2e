#include "ui/pages/explore/feature_dialog.h"

#include "core/base/format.h"
#include "ui/charts/chart_view.h"
#include "ui/common/banner.h"
#include "ui/common/widgets.h"
#include "ui/plots/data_plots.h"
#include "ui/workspace/histogram_zoom.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QSpinBox>

namespace fraudlens {
namespace {

class FeatureDialog : public QDialog {
public:
    FeatureDialog(QWidget* parent, Workspace& workspace, std::size_t feature)
        : QDialog(parent->window()), open_(workspace.open()), feature_(feature),
          shown_(summary().histogram), zoom_(workspace.activities(), open_->data, feature) {
        const Feature& source = open_->data->features[feature];
        setObjectName("featureDialog");
        setWindowTitle(qs(source.spec.shownName()));
        resize(parent->window()->size() * 0.75);
        view_->setFocusPolicy(Qt::StrongFocus);
        view_->setChart(featurePlot(*open_, feature, std::numeric_limits<std::size_t>::max()));
        view_->setHover([this](PlotPoint point) {
            return summary().bars.empty() ? histogramHover(shown_, *open_->data, point.x)
                                          : featureHover(*open_, feature_, point);
        });
        QPushButton* leaveOut = makeButton(
            "leaveOut", "Leave out",
            "Stop using this column as a feature. You can switch it on again under Columns.",
            [this, &workspace, column = source.spec.column] {
                if (const auto place = open_->table().find(column)) {
                    workspace.setFeature(*place, false);
                } else {
                    workspace.edit([column](DataChoices& choices, const OpenData&) {
                        choices.roles.ignore.push_back(column);
                    });
                }
                accept();
            });
        const bool binned = summary().bars.empty() && !shown_.edges.empty();
        const QString missing =
            source.missing > 0 ? qs(formatCount(source.missing) + " missing. ") : "";
        QLabel* help = makeLabel(
            missing + (binned ? "Drag or scroll to zoom; hover for counts." : "Hover for counts."),
            "muted");
        auto* banner = new Banner;
        connect(&workspace.activities(), &Activities::problem, banner, &Banner::showProblem);
        connect(&workspace.activities(), &Activities::notice, banner, &Banner::showNotice);
        setLayout(down({banner,
                        {makeCard(down({view_})), 1},
                        across({binned ? makeZoomControls() : across({}),
                                {help, 1},
                                view_->makeExportButton(),
                                leaveOut,
                                makeButton("close", "Close", {}, [this] { accept(); })})},
                       8));
        view_->setFocus();
    }

private:
    [[nodiscard]] const Facet& summary() const { return open_->overview.facets[feature_]; }

    QBoxLayout* makeZoomControls() {
        options_.scale = shown_.scale.isLog() ? ScaleChoice::Log : ScaleChoice::Linear;
        auto* log =
            named(new QCheckBox("&Log scale"), "log", "Log scale", "Spreads out a skewed column.");
        log->setChecked(shown_.scale.isLog());
        connect(log, &QCheckBox::toggled, this, [this](bool on) {
            options_.scale = on ? ScaleChoice::Log : ScaleChoice::Linear;
            zoom_.request(options_);
        });
        auto* bins = named(new QSpinBox, "bins", "Bins");
        bins->setRange(2, 1000);
        bins->setSuffix(" bins");
        bins->setValue(static_cast<int>(options_.bins));
        connect(bins, &QSpinBox::valueChanged, this, [this](int count) {
            options_.bins = static_cast<std::size_t>(count);
            zoom_.request(options_);
        });
        view_->enableZoom();
        connect(view_, &ChartView::zoomed, this, [this](double from, double to) {
            const std::vector<double>& all = summary().histogram.edges;
            from = std::max(shown_.scale.value(from), all.front());
            to = std::min(shown_.scale.value(to), all.back());
            if (to - from > 1e-10 * std::abs(to)) {
                options_.from = from;
                options_.to = to;
                zoom_.request(options_);
            }
        });
        connect(&zoom_, &HistogramZoom::ready, this, [this](const Histogram& histogram) {
            shown_ = histogram;
            ChartSpec spec = histogramPlot(shown_, windowTitle(), *open_->data);
            if (options_.from) {
                spec.y.title += " in this range";
            }
            view_->setChart(std::move(spec));
        });
        return across({log, bins, makeButton("showAll", "Show &all", "Undo the zoom.", [this] {
                           options_.from = options_.to = std::nullopt;
                           zoom_.request(options_);
                       })});
    }

    std::shared_ptr<const OpenData> open_;
    std::size_t feature_;
    Histogram shown_;
    HistogramOptions options_;
    HistogramZoom zoom_;
    ChartView* view_ = new ChartView("feature");
};

} // namespace

void showFeature(QWidget* parent, Workspace& workspace, std::size_t feature) {
    openDialog(new FeatureDialog(parent, workspace, feature));
}

} // namespace fraudlens
