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

class ScoredFile {
public:
    ScoredFile(const TrainedModel& model, const ScoreRequest& request, Destination destination,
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

    ScoreSummary finish() {
        writer_->commit();
        ScoreSummary summary = tally_.summary(history_.holes());
        std::ranges::copy(renamed_, std::back_inserter(summary.warnings));
        return summary;
    }

private:
    void write(BatchReader& reader, const Progress& progress) {
        if (!writer_) {
            writer_ = makeRowWriter(destination_, reader.dialect());
            std::vector<std::string> header = reader.header();
            renamed_ = appendColumns(header, resultColumns(request_));
            writer_->row(header);
        }
        while (std::optional<Batch> batch =
                   reader.next(stop_, whole_ ? SIZE_MAX : history_.rowsWanted())) {
            const FedRows rows = feed_.complete(std::move(batch->table));
            const ReadyRows ready = history_.prepare(rows, stop_);
            const std::vector<double> scores = tally_.score(rows, ready, stop_);
            const std::vector<double> chances =
                request_.withProbability ? probabilitiesOf(ready, scores, request_.trueShare, stop_)
                                         : std::vector<double>();
            const std::vector<std::string> reasons = request_.withReasons
                                                         ? reasonsOfAlerts(ready, scores, stop_)
                                                         : std::vector<std::string>();
            for (std::size_t row = 0; row < scores.size(); ++row) {
                for (std::size_t column = 0; column < batch->columnCount; ++column) {
                    writer_->cell(batch->cell(row, column));
                }
                writer_->number(scores[row]);
                writer_->number(isAlert(scores[row], ready.model->threshold) ? 1 : 0);
                if (request_.withProbability) {
                    writer_->number(chances[row]);
                }
                if (request_.withReasons) {
                    writer_->cell(reasons[row]);
                }
                writer_->endRow();
            }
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
    std::unique_ptr<RowWriter> writer_;
    std::vector<std::string> renamed_;
    bool whole_ = false;
};

} // namespace

std::vector<std::string> reasonsOfAlerts(const ReadyRows& ready, std::span<const double> scores,
                                         const std::stop_token& stop) {
    std::vector<Row> alerts = firstRows(scores.size());
    std::erase_if(alerts, [&](Row row) { return !isAlert(scores[row], ready.model->threshold); });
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
    std::ranges::copy(request.files(), std::back_inserter(destination.inputs));
    ScoredFile file(model, request, std::move(destination), stop);
    request.input == "-" ? file.fromPipe() : file.fromFile(progress);
    return file.finish();
}

ScoredTable scoreTable(const TrainedModel& model, const ScoreRequest& request,
                       const std::stop_token& stop) {
    const ModelFeed feed(model, request, stop);
    const FedRows rows = feed.complete(feed.readWhole(request.input, request.read));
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
            .labels = rows.labels};
}

} // namespace fraudlens
