// Validation by time.

#include "core/splits/forward.h"
#include "core/splits/newest_windows.h"
#include "core/splits/splitter.h"
#include "core/splits/time_windows.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

ForwardCuts cutsOf(const Splitter& splitter, std::vector<Row> rows) {
    return {splitter.data(), std::move(rows), splitter.rule().validation.days->gap};
}

class ForwardWindows final : public SplitMethod {
public:
    [[nodiscard]] std::vector<Split> outerSplits(const Splitter& splitter,
                                                 const std::stop_token& stop) const override {
        return windowSplits(splitter.data(), splitter.rule(), stop);
    }

    [[nodiscard]] std::vector<Split> encodingSplits(const Splitter& splitter, std::vector<Row> rows,
                                                    std::uint64_t) const override {
        // The oldest part has nothing to learn from, so the parts are small.
        constexpr std::size_t parts = 9;
        return cutsOf(splitter, std::move(rows)).parts(parts);
    }

    [[nodiscard]] std::optional<Split> holdOut(const Splitter& splitter, std::vector<Row> rows,
                                               double testShare, std::uint64_t) const override {
        return cutsOf(splitter, std::move(rows)).holdOut(testShare);
    }

    [[nodiscard]] std::vector<Split> choosingSplits(const Splitter& splitter, std::vector<Row> rows,
                                                    std::uint64_t seed,
                                                    std::size_t) const override {
        // A model of the first few days would score unlike one of the whole window.
        return splitter.heldOutQuarter(std::move(rows), seed);
    }

    [[nodiscard]] std::optional<TimeSpan> finalSpan(const Splitter& splitter) const override {
        const Timeline& timeline = *splitter.data().timeline;
        const double end = std::min(labelsEnd(splitter.data()), timeline.stretches().back().end);
        if (splitter.rule().byDefault) {
            return pastUpTo(timeline, end);
        }
        double days = splitter.rule().validation.days->train;
        // A quiet spell at the end must not leave the model nothing to learn.
        while (std::ranges::min(timeline.classesWithin(timeline.daysUpTo(end, days))) == 0 &&
               days < timeline.daysBefore(end)) {
            days += std::ceil(days / 10);
        }
        return timeline.daysUpTo(end, days);
    }

    [[nodiscard]] bool testsLaterRows() const override { return true; }
    [[nodiscard]] bool dealsRows() const override { return false; }
};

} // namespace

const SplitMethod& forwardWindows() {
    static const ForwardWindows method;
    return method;
}

} // namespace fraudlens
