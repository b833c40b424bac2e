#include "core/workflow/scoring.h"

#include "core/review/case_book.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// The book is changed only once `use` has returned.
BookChanges scoreAndBook(const TrainedModel& model, ScoreRequest request, const Booking& booking,
                         const std::function<void(ScoredTable)>& use, const std::stop_token& stop) {
    if (request.input == "-") {
        throw InputError("A case book takes a whole file, not standard input.");
    }
    CaseBook book(booking.path, CaseBook::IfAbsent::Create, booking.onWaiting);
    Delivery delivery{.payments = request.earlier,
                      .lists = request.lists,
                      .joins = request.joins,
                      .read = request.read,
                      .holidays = request.holidays,
                      .pipes = request.pipes,
                      .model = &model};
    delivery.payments.push_back(request.input);
    std::ranges::copy(book.holidays(), std::back_inserter(request.holidays));
    if (request.joins.empty()) {
        request.joins = book.lookups();
    }
    return book.addAfter(
        delivery,
        [&](std::shared_ptr<const LedgerRows> history) {
            request.booked = std::move(history);
            use(scoreTable(model, request, stop));
        },
        stop);
}

void noteBooked(const BookChanges& changes, ScoreSummary& summary) {
    summary.newCases = changes.newCases;
    if (changes.pastBudget > 0) {
        summary.warnings.push_back(pastBudgetSentence(changes.pastBudget));
    }
    for (const std::string& note : changes.notes) {
        if (std::ranges::count(summary.warnings, note) == 0) {
            summary.warnings.push_back(note);
        }
    }
}

} // namespace

ScoredTable scoreWhole(const TrainedModel& model, const ScoreRequest& request,
                       const Booking& booking, const std::stop_token& stop) {
    if (booking.path.empty()) {
        return scoreTable(model, request, stop);
    }
    std::unique_ptr<ScoredTable> scored;
    const BookChanges changes = scoreAndBook(
        model, request, booking,
        [&](ScoredTable own) { scored = std::make_unique<ScoredTable>(std::move(own)); }, stop);
    scored->request = request;
    noteBooked(changes, scored->summary);
    return std::move(*scored);
}

ScoreSummary scoreToFile(const TrainedModel& model, const ScoreRequest& request,
                         Destination destination, const Booking& booking, const Progress& progress,
                         const std::stop_token& stop) {
    if (booking.path.empty()) {
        return writeScoredFile(model, request, std::move(destination), progress, stop);
    }
    destination.inputs.push_back(booking.path);
    checkWritable(destination);
    ScoreSummary summary;
    try {
        const BookChanges changes = scoreAndBook(
            model, request, booking,
            [&](const ScoredTable& scored) {
                summary = writeScoredTable(scored, request, destination, progress, stop);
            },
            stop);
        noteBooked(changes, summary);
    } catch (const NoRows&) {
        // A day without payments adds nothing to the book.
        summary = writeScoredFile(model, request, destination, progress, stop);
        if (summary.rows > 0) {
            throw;
        }
        summary.newCases = 0;
    }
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
