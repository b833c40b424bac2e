#include "core/scoring/score_file.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/posix/open_file.h"
#include "core/explain/row_reasons.h"
#include "core/io/arriving_rows.h"
#include "core/io/formats/open_text.h"
#include "core/scoring/saved_rules.h"
#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

std::vector<std::string> resultColumns(const ScoreRequest& request, bool withDecision) {
    std::vector<std::string> names{"score", "alert", withDecision ? "decision" : "",
                                   request.withProbability ? "probability" : "",
                                   request.withReasons ? "reasons" : ""};
    std::erase(names, "");
    return names;
}

ScoringHistory historyBefore(const TrainedModel& model, const ScoreRequest& request,
                             const ModelFeed& feed, const std::stop_token& stop) {
    ScoringHistory history(model, feed, request.holidays, request.booked.get());
    ReadOptions read = request.read;
    read.sheet.reset();
    for (const std::filesystem::path& path :
         std::span(request.earlier)
             .first(model.history && !request.booked ? request.earlier.size() : 0)) {
        history.addEarlier(*feed.open(path, read, ModelFeed::Need::History), feed, stop);
    }
    return history;
}

std::vector<double> probabilitiesOf(const ReadyRows& ready, std::vector<double> scores,
                                    std::optional<double> trueShare, const std::stop_token& stop) {
    const TrainedModel& model = *ready.model;
    if (!model.calibration) {
        throw InputError("This model has no probabilities, which are learned in validation. Train "
                         "it again, on rows that can be validated.");
    }
    const std::vector<Row> rows = firstRows(scores.size());
    scores = model.fitted->riskScores({ready.features, rows}, std::move(scores), stop);
    std::ranges::transform(scores, scores.begin(), model.calibration->forShare(trueShare));
    return scores;
}

std::string reasonsText(const ReadyRows& ready, Row row, const RowExplanation& why) {
    const TrainedModel& model = *ready.model;
    return decisionReasons(model, ready.rulings, row, why.score, briefReasons(why, model.wording));
}

/// For each row: in brief, what made it an alert; else empty.
std::vector<std::string> reasonsOfAlerts(const ReadyRows& ready, std::span<const double> scores,
                                         const std::stop_token& stop) {
    std::vector<Row> alerts = firstRows(scores.size());
    std::erase_if(alerts,
                  [&](Row row) { return ready.decide(row, scores[row]) == Decision::Allow; });
    std::vector<std::string> found = reasonsOf(ready, alerts, stop);
    std::vector<std::string> reasons(scores.size());
    for (std::size_t place = 0; place < alerts.size(); ++place) {
        reasons[alerts[place]] = std::move(found[place]);
    }
    return reasons;
}

/// What is added to some rows. The last two are empty unless they were asked for.
struct AddedCells {
    const ReadyRows& ready;
    std::vector<double> scores;
    std::vector<double> probabilities;
    std::vector<std::string> reasons;
};

AddedCells addedCells(const ScoreRequest& request, const ReadyRows& ready,
                      std::vector<double> scores, const std::stop_token& stop) {
    AddedCells added{ready, std::move(scores)};
    if (request.withProbability) {
        added.probabilities = probabilitiesOf(ready, added.scores, request.trueShare, stop);
    }
    if (request.withReasons) {
        added.reasons = reasonsOfAlerts(ready, added.scores, stop);
    }
    return added;
}

/// Writes a file's own cells again, with the added ones.
class ScoredRowWriter {
public:
    ScoredRowWriter(const ScoreRequest& request, Destination destination, const BatchReader& reader,
                    bool withDecision)
        : withDecision_(withDecision) {
        std::ranges::copy(request.files(), std::back_inserter(destination.inputs));
        writer_ = makeRowWriter(destination, reader.dialect());
        std::vector<std::string> header = reader.header();
        renamed_ = appendColumns(header, resultColumns(request, withDecision));
        writer_->row(header);
    }

    /// The batch's lines are those of `payments` from `first` on, and a payment's lines share its
    /// cells.
    void write(const Batch& batch, const Table& payments, const AddedCells& added,
               std::size_t first) {
        for (std::size_t row = 0; row < batch.cellEnds.size() / batch.columnCount; ++row) {
            for (std::size_t column = 0; column < batch.columnCount; ++column) {
                writer_->cell(batch.cell(row, column));
            }
            const Row place = payments.rowOfLine(static_cast<Row>(first + row));
            writer_->number(added.scores[place]);
            const Decision decision = added.ready.decide(place, added.scores[place]);
            writer_->number(decision != Decision::Allow ? 1 : 0);
            if (withDecision_) {
                writer_->cell(nameOf(decision));
            }
            if (!added.probabilities.empty()) {
                writer_->number(added.probabilities[place]);
            }
            if (!added.reasons.empty()) {
                writer_->cell(added.reasons[place]);
            }
            writer_->endRow();
        }
    }

    void flush() { writer_->flush(); }

    /// Adds what the writing has to say.
    ScoreSummary commit(ScoreSummary summary) {
        writer_->commit();
        std::ranges::copy(renamed_, std::back_inserter(summary.warnings));
        return summary;
    }

private:
    bool withDecision_;
    std::unique_ptr<RowWriter> writer_;
    std::vector<std::string> renamed_;
};

/// The payments that a stream has brought, for as long as history is kept.
class RecentPayments {
public:
    explicit RecentPayments(const TrainedModel& model) : model_(model) {}

    /// Marks the rows that it has met, and notes the others. Returns whether it had met any.
    bool markRepeats(FedRows& rows) {
        const std::shared_ptr<const Column> time = eventTimeIfPresent(rows.table, model_.plan.time);
        if (rows.ids.empty() || !time) {
            return false;
        }
        bool any = false;
        rows.repeats.resize(rows.ids.size());
        for (Row row = 0; row < rows.ids.size(); ++row) {
            const auto [known, isNew] = times_.try_emplace(rows.ids[row], time->numbers[row]);
            if (!isNew && rows.ids[row] != 0 &&
                (model_.payments.stated || known->second == time->numbers[row])) {
                rows.repeats[row] = true;
            }
            any |= rows.repeats[row];
            newest_ = std::fmax(newest_, time->numbers[row]);
        }
        if (times_.size() > 2 * kept_) {
            const HistoryPlan& plan = model_.plan.history;
            const double oldest = newest_ - (plan.reach() + KeptHistory::spareDays) * plan.day;
            std::erase_if(times_, [&](const auto& payment) { return payment.second < oldest; });
            kept_ = times_.size();
        }
        return any;
    }

private:
    const TrainedModel& model_;
    std::unordered_map<std::uint64_t, double> times_;
    double newest_ = 0;
    std::size_t kept_ = 0;
};

class StreamedScoring {
public:
    StreamedScoring(const TrainedModel& model, const ScoreRequest& request, Destination destination,
                    const std::stop_token& stop)
        : model_(model), request_(request), destination_(std::move(destination)), stop_(stop),
          feed_(model, request, stop), history_(historyBefore(model, request, feed_, stop)),
          tally_(model), recent_(model) {}

    void fromPipe() {
        ArrivingRows arriving(standardInput, feed_.wanted(ModelFeed::Need::Features),
                              request_.read);
        while (std::optional<reading::TableText> text = arriving.next(stop_)) {
            write(*feed_.open(std::move(*text), ModelFeed::Need::Features), {});
            writer_->flush();
        }
    }

    void fromFile(const Progress& progress) {
        const auto text = [&] {
            return reading::openText(request_.input, request_.read, {}, stop_, request_.pipes);
        };

        const std::unique_ptr<BatchReader> reader = feed_.open(text(), ModelFeed::Need::Features);
        const bool mayFold = !model_.payments.key.empty() &&
                             (model_.payments.stated || !model_.plan.time.date.empty());
        if (model_.history || mayFold) {
            history_.survey(*feed_.open(text(), ModelFeed::Need::History), feed_, stop_);
        }
        whole_ = history_.repeatsKeys();
        write(*reader, progress);
    }

    ScoreSummary finish() { return writer_->commit(tally_.summary(history_.holes())); }

private:
    void write(BatchReader& reader, const Progress& progress) {
        if (!writer_) {
            writer_.emplace(request_, destination_, reader, model_.hasDecisions);
        }
        while (std::optional<Batch> batch =
                   reader.next(stop_, whole_ ? SIZE_MAX : history_.rowsWanted())) {

            FedRows rows = feed_.complete(std::move(batch->table));
            if (request_.input == "-" && recent_.markRepeats(rows)) {
                history_.startFile();
            }
            const ReadyRows ready = history_.prepare(rows, stop_);
            writer_->write(*batch, *rows.table,
                           addedCells(request_, ready, tally_.score(rows, ready, stop_), stop_), 0);
            report(progress, reader.progress());
        }
    }

    const TrainedModel& model_;
    const ScoreRequest& request_;
    Destination destination_;
    const std::stop_token& stop_;
    ModelFeed feed_;
    ScoringHistory history_;
    ScoreTally tally_;
    RecentPayments recent_;

    std::optional<ScoredRowWriter> writer_;
    bool whole_ = false;
};

} // namespace

std::vector<std::string> reasonsOf(const ReadyRows& ready, std::span<const Row> rows,
                                   const std::stop_token& stop) {
    const std::vector<RowExplanation> why =
        raisingReasons(*ready.model->fitted, ready.features, rows, stop);
    std::vector<std::string> reasons(rows.size());
    for (std::size_t place = 0; place < rows.size(); ++place) {
        reasons[place] = reasonsText(ready, rows[place], why[place]);
    }
    return reasons;
}

ScoreSummary writeScoredFile(const TrainedModel& model, const ScoreRequest& request,
                             Destination destination, const Progress& progress,
                             const std::stop_token& stop) {
    StreamedScoring file(model, request, std::move(destination), stop);
    if (request.input == "-") {
        file.fromPipe();
    } else {
        file.fromFile(progress);
    }
    return file.finish();
}

std::vector<double> ScoredTable::scoresInFileOrder() const {
    std::vector<double> scores(ranked.rows.size());
    for (std::size_t place = 0; place < scores.size(); ++place) {
        scores[ranked.rows[place]] = ranked.scores[place];
    }
    return scores;
}

std::vector<std::string> decidedReasonsOf(const ScoredTable& scored, std::span<const Row> rows,
                                          const std::stop_token& stop) {
    const ReadyRows& ready = scored.ready;
    const std::vector<RowExplanation> why =
        raisingReasons(*ready.model->fitted, ready.features, rows, stop);
    std::vector<std::string> reasons(rows.size());
    for (std::size_t place = 0; place < rows.size(); ++place) {
        reasons[place] = reasonsText(ready, rows[place], why[place]);
        const bool byScore = ready.rulings.of(rows[place]) != Decision::Block;
        if (byScore && ready.decide(rows[place], why[place].score) == Decision::Block) {
            reasons[place].insert(0, "Block. ");
        }
    }
    return reasons;
}

ScoreSummary writeScoredTable(const ScoredTable& scored, const ScoreRequest& request,
                              Destination destination, const Progress& progress,
                              const std::stop_token& stop) {
    const TrainedModel& model = *scored.ready.model;
    const AddedCells added = addedCells(request, scored.ready, scored.scoresInFileOrder(), stop);
    BatchReader reader(reading::openText(request.input, request.read, {}, stop, request.pipes), {},
                       model.columns, model.usual, stop);
    ScoredRowWriter writer(request, std::move(destination), reader, model.hasDecisions);
    while (const std::optional<Batch> batch = reader.next(stop)) {
        if (batch->table.fingerprint != scored.fingerprint ||
            batch->firstRow + batch->table.rowCount > scored.ranked.table->lineCount()) {
            throw InputError(request.input.string() +
                             " has changed since it was scored. Score it again.");
        }
        writer.write(*batch, *scored.ranked.table, added, batch->firstRow);
        report(progress, reader.progress());
    }
    return writer.commit(scored.summary);
}

ScoredTable scoreTable(const TrainedModel& model, const ScoreRequest& request,
                       const std::stop_token& stop) {
    const ModelFeed feed(model, request, stop);
    Table lines = feed.readWhole(request.input, request.read);
    std::string fingerprint = lines.fingerprint;
    const FedRows rows = feed.complete(std::move(lines));
    ScoringHistory history = historyBefore(model, request, feed, stop);
    ReadyRows ready = history.prepare(rows, stop);
    ScoreTally tally(model);
    const std::vector<ScoredRow> ranked =
        rankedRows(tally.score(rows, ready, stop), firstRows(rows.table->rowCount));
    ScoreSummary summary = tally.summary(history.holes());
    std::vector<ScoredRow> alerts;
    std::ranges::copy_if(ranked, std::back_inserter(alerts), [&](const ScoredRow& row) {
        return ready.decide(row.row, row.score) != Decision::Allow && !rows.isRepeat(row.row);
    });
    return {.request = request,
            .ranked = listOf(rows.table, ranked),
            .alerts = listOf(rows.table, alerts),
            .ready = std::move(ready),
            .summary = std::move(summary),
            .history = std::move(history),

            .fingerprint = std::move(fingerprint)};
}

} // namespace fraudlens
