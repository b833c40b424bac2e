#include "core/workflow/scoring.h"

#include "core/base/format.h"
#include "core/review/case_book.h"

namespace fraudlens {
namespace {

CaseBook openBookFor(const ScoreRequest& request, const std::filesystem::path& path) {
    if (request.input == "-") {
        throw InputError("A case book takes a whole file, not standard input.");
    }
    return {path, CaseBook::IfAbsent::Create};
}

ScoredTable scoreAfter(CaseBook& book, const TrainedModel& model, ScoreRequest& request,
                       const std::stop_token& stop) {
    request.booked = model.history ? book.recentRows() : nullptr;
    return scoreTable(model, request, stop);
}

void noteBooked(const Booked& booked, ScoreSummary& summary) {
    summary.newCases = booked.newCases;
    if (booked.pastBudget > 0) {
        summary.warnings.push_back(formatCount(booked.pastBudget, "alert is", "alerts are") +
                                   " past the day's budget, and left out of the cases.");
    }
}

} // namespace

ScoredTable scoreWhole(const TrainedModel& model, ScoreRequest request,
                       const std::filesystem::path& book, const std::stop_token& stop) {
    if (book.empty()) {
        return scoreTable(model, request, stop);
    }
    CaseBook cases = openBookFor(request, book);
    ScoredTable scored = scoreAfter(cases, model, request, stop);
    noteBooked(cases.add(model, scored, stop), scored.summary);
    return scored;
}

ScoreSummary scoreToFile(const TrainedModel& model, ScoreRequest request, Destination destination,
                         const std::filesystem::path& book, const Progress& progress,
                         const std::stop_token& stop) {
    if (book.empty()) {
        return writeScoredFile(model, request, std::move(destination), progress, stop);
    }
    destination.inputs.push_back(book);
    checkWritable(destination);
    CaseBook cases = openBookFor(request, book);
    const ScoredTable scored = scoreAfter(cases, model, request, stop);
    ScoreSummary summary =
        writeScoredTable(scored, request, std::move(destination), progress, stop);
    noteBooked(cases.add(model, scored, stop), summary);
    return summary;
}

ScoreSummary exportScored(const ScoredTable& scored, const Destination& destination,
                          const Progress& progress, const std::stop_token& stop) {
    ScoreRequest request = scored.request;
    request.withProbability = scored.ready.model->calibration.has_value();
    request.withReasons = true;
    return writeScoredTable(scored, request, destination, progress, stop);
}

} // namespace fraudlens
