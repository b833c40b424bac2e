#include "core/present/result_files.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/table/sheet_text.h"

#include <cmath>
#include <fmt/format.h>

namespace fraudlens {

void writeScores(const Destination& destination, const Dataset& data, const SplitPlan& plan,
                 std::span<const ModelResult> results, const std::stop_token& stop) {
    OutputFile file(destination);
    std::vector<std::string> header{"row", "repeat", "fold", "label"};
    for (const ModelResult& result : results) {
        header.push_back(result.entry.id);
    }
    file.write(sheetLine(header));
    // By time, the threshold stands on the scale of the tested rows, which is not each fit's own.
    std::vector<std::vector<double>> onOneScale;
    if (sharesOneScale(plan)) {
        for (const ModelResult& result : results) {
            std::vector<double>& scores = onOneScale.emplace_back(data.labels.size());
            for (const ScoredRow& row : testedRows(data, plan, result).ranked) {
                scores[row.row] = row.score;
            }
        }
    }
    for (std::size_t index = 0; index < plan.reportedCount; ++index) {
        throwIfStopped(stop);
        const Split& split = plan.splits[index];
        std::string text;
        for (std::size_t place = 0; place < split.test.size(); ++place) {
            const Row row = split.test[place];
            fmt::format_to(std::back_inserter(text), "{},{},{},{}", data.table->lineOf(row),
                           split.repeat, split.fold, data.labels[row]);
            for (std::size_t model = 0; model < results.size(); ++model) {
                text += ',';
                if (const auto& fold = results[model].folds[index]) {
                    text += formatExact(onOneScale.empty() ? fold->scores[place]
                                                           : onOneScale[model][row]);
                }
            }
            text += '\n';
        }
        file.write(text);
    }
    file.commit();
}

void writeFigures(const Destination& destination, const Comparison& comparison,
                  const Setup& setup) {
    std::string text =
        "model,folds,average_precision_mean,average_precision_std,"
        "pr_auc_trapezoid_mean,pr_auc_trapezoid_std,roc_auc_mean,roc_auc_std,seconds,"
        "goal,goal_met,threshold,checked_tp,checked_fp,checked_fn,checked_tn,"
        "block_threshold,checked_blocked_tp,checked_blocked_fp\n";
    for (const Placing& placing : rank(comparison, setup.rankBy)) {
        const auto& [result, areas, tuning] = *placing.standing;
        std::vector<std::string> cells{result.entry.id,
                                       std::to_string(areas.averagePrecision.folds.size())};
        const auto add = [&](bool known, std::initializer_list<double> values) {
            for (const double value : values) {
                cells.push_back(known && std::isfinite(value) ? formatExact(value) : "");
            }
        };
        add(!areas.roc.folds.empty(),
            {areas.averagePrecision.mean, areas.averagePrecision.std, areas.trapezoid.mean,
             areas.trapezoid.std, areas.roc.mean, areas.roc.std, result.seconds()});
        const std::optional<Policy>& stated = setup.policy;
        const Policy policy = tuning->policyAt(stated);
        cells.push_back(stated ? "" : goalText(comparison.aim.goal));
        add(placing.standing->hasCurve() && !stated, {tuning->goalMet() ? 1.0 : 0.0});
        add(placing.standing->hasCurve(), {policy.threshold});
        // No rows chose a stated threshold, so every fold is counted at that one.
        const Confusion counts =
            tuning->checked && !stated ? tuning->checked->counts : tuning->countsAt(stated);
        add(tuning->checked.has_value(), {counts.tp, counts.fp, counts.fn, counts.tn});
        add(placing.standing->hasCurve(), {policy.blockThreshold});
        add(tuning->checked.has_value(), {counts.blockedTp, counts.blockedFp});
        text += sheetLine(cells);
    }
    writeFile(destination, text);
}

} // namespace fraudlens
