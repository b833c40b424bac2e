#include "core/scoring/score_file.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/explain/row_reasons.h"
#include "core/io/arriving_rows.h"
#include <algorithm>
#include <fmt/format.h>
#include <unistd.h>

namespace fraudlens {
namespace {

std::vector<std::string> resultColumns(const ScoreRequest& request) {
    std::vector<std::string> names{"score", "alert", request.withProbability ? "probability" : "",
                                   request.withReasons ? "reasons" : ""};
    std::erase(names, "");
    return names;
}

ScoringHistory historyBefore(const TrainedModel& model, const ScoreRequest& request,
                             const ModelFeed& feed, const std::stop_token& stop) {
    ScoringHistory history(model, feed);
    ReadOptions read = request.read;
    read.sheet.reset();
    if (request.booked) {
        reading::TableText text{std::make_unique<reading::ByteSource>(
                                    "The case book", std::string_view(request.booked->csv)),
                                {.separator = ',', .header = true, .decimal = DecimalMark::Point}};
        history.addEarlier(*feed.open(std::move(text), ModelFeed::Need::History), feed, stop,
                           request.booked->labels);
    }
    for (const std::filesystem::path& path :
         std::span(request.earlier).first(model.history ? request.earlier.size() : 0)) {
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

/// What is added to some rows. The last two are empty unless they were asked for.
struct AddedCells {
    const TrainedModel& model;
    std::vector<double> scores;
    std::vector<double> probabilities;
    std::vector<std::string> reasons;
};

AddedCells addedCells(const ScoreRequest& request, const ReadyRows& ready,
                      std::vector<double> scores, const std::stop_token& stop) {
    AddedCells added{*ready.model, std::move(scores)};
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
    ScoredRowWriter(const ScoreRequest& request, Destination destination,
                    const BatchReader& reader) {
        std::ranges::copy(request.files(), std::back_inserter(destination.inputs));
        writer_ = makeRowWriter(destination, reader.dialect());
        std::vector<std::string> header = reader.header();
        renamed_ = appendColumns(header, resultColumns(request));
        writer_->row(header);
    }

    /// The batch's rows lie in `added` from `first` on.
    void write(const Batch& batch, const AddedCells& added, std::size_t first) {
        for (std::size_t row = 0; row < batch.cellEnds.size() / batch.columnCount; ++row) {
            for (std::size_t column = 0; column < batch.columnCount; ++column) {
                writer_->cell(batch.cell(row, column));
            }
            const std::size_t place = first + row;
            writer_->number(added.scores[place]);
            writer_->number(added.model.policy.alerts(added.scores[place]) ? 1 : 0);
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
    std::unique_ptr<RowWriter> writer_;
    std::vector<std::string> renamed_;
};

class StreamedScoring {
public:
    StreamedScoring(const TrainedModel& model, const ScoreRequest& request, Destination destination,
                    const std::stop_token& stop)
        : model_(model), request_(request), destination_(std::move(destination)), stop_(stop),
          feed_(model, request, stop), history_(historyBefore(model, request, feed_, stop)),
          tally_(model) {}

    void fromPipe() {
        ArrivingRows arriving(STDIN_FILENO, feed_.wanted(ModelFeed::Need::Features), request_.read);
        while (std::optional<reading::TableText> text = arriving.next(stop_)) {
            write(*feed_.open(std::move(*text), ModelFeed::Need::Features), {});
            writer_->flush();
        }
    }

    void fromFile(const Progress& progress) {
        const auto open = [&](ModelFeed::Need need) {
            return feed_.open(request_.input, request_.read, need);
        };
        const std::unique_ptr<BatchReader> reader = open(ModelFeed::Need::Features);
        // A named pipe cannot be read twice, so it comes as one table.
        std::error_code error;
        whole_ = model_.history && is_other(request_.input, error);
        if (model_.history && !whole_) {
            history_.survey(*open(ModelFeed::Need::History), feed_, stop_);
        }
        write(*reader, progress);
    }

    ScoreSummary finish() { return writer_->commit(tally_.summary(history_.holes())); }

private:
    void write(BatchReader& reader, const Progress& progress) {
        if (!writer_) {
            writer_.emplace(request_, destination_, reader);
        }
        while (std::optional<Batch> batch =
                   reader.next(stop_, whole_ ? SIZE_MAX : history_.rowsWanted())) {
            const FedRows rows = feed_.complete(std::move(batch->table));
            const ReadyRows ready = history_.prepare(rows, stop_);
            writer_->write(*batch,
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
    std::optional<ScoredRowWriter> writer_;
    bool whole_ = false;
};

} // namespace

std::vector<std::string> reasonsOfAlerts(const ReadyRows& ready, std::span<const double> scores,
                                         const std::stop_token& stop) {
    std::vector<Row> alerts = firstRows(scores.size());
    std::erase_if(alerts, [&](Row row) { return !ready.model->policy.alerts(scores[row]); });
    std::vector<std::string> found =
        briefReasons(*ready.model->fitted, ready.features, alerts, ready.model->wording, stop);
    std::vector<std::string> reasons(scores.size());
    for (std::size_t place = 0; place < alerts.size(); ++place) {
        reasons[alerts[place]] = std::move(found[place]);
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

ScoreSummary writeScoredTable(const ScoredTable& scored, const ScoreRequest& request,
                              Destination destination, const Progress& progress,
                              const std::stop_token& stop) {
    const TrainedModel& model = *scored.ready.model;
    const AddedCells added = addedCells(request, scored.ready, scored.scoresInFileOrder(), stop);
    BatchReader reader(reading::openText(request.input, request.read, {}, stop, request.pipes), {},
                       model.columns, model.usual, stop);
    ScoredRowWriter writer(request, std::move(destination), reader);
    while (const std::optional<Batch> batch = reader.next(stop)) {
        if (batch->table.fingerprint != scored.fingerprint ||
            batch->firstRow + batch->table.rowCount > added.scores.size()) {
            throw InputError(request.input.string() +
                             " has changed since it was scored. Score it again.");
        }
        writer.write(*batch, added, batch->firstRow);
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
    return {.request = request,
            .ranked = listOf(rows.table, ranked),
            .alerts = listOf(rows.table, std::span(ranked).first(summary.alerts)),
            .ready = std::move(ready),
            .summary = std::move(summary),
            .history = std::move(history),
            .labels = rows.labels,
            .fingerprint = std::move(fingerprint)};
}

} // namespace fraudlens
