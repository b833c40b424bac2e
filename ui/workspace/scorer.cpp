#include "ui/workspace/scorer.h"

#include "core/present/score_words.h"
#include "core/scoring/model_file.h"
#include "core/workflow/scoring.h"
#include "core/workflow/uses.h"
#include "ui/common/text.h"

#include <fmt/format.h>

namespace fraudlens {

Scorer::Scorer(Activities& activities, WriteQueue& writes, Desk& desk)
    : activities_(activities), writes_(writes), desk_(desk), modelJob_(activities),
      fileJob_(activities), typedJob_(activities) {}

void Scorer::use(std::shared_ptr<const TrainedModel> model, const std::filesystem::path& path,
                 bool quietly) {
    modelJob_.cancel();
    fileJob_.cancel();
    typedJob_.cancel();
    model_ = std::move(model);
    modelPath_ = path;
    scored_.reset();
    request_ = {};
    emit modelChanged(quietly);
    emit scoredChanged();
}

void Scorer::fitAndSave(const std::shared_ptr<const OpenData>& open, const Setup& setup,
                        const Entry& entry, const std::shared_ptr<const Comparison>& validated,
                        const std::filesystem::path& path) {
    writes_.add(
        path,
        [=, this](const Destination& target, const BackgroundJob::Context& job) {
            const auto model = std::make_shared<const TrainedModel>(
                trainModel(*open, setup, entry, validated.get(), {}, job.stop));
            saveModel(target, *model, job.stop);
            return [this, model, path, announce = writes_.saved(target, savingNotice(*model))] {
                use(model, path);
                announce();
            };
        },
        WriteQueue::Kind::Model);
}

void Scorer::openModel(const std::filesystem::path& path, bool quietly) {
    modelJob_.start(
        "Opening the model",
        [path](const BackgroundJob::Context& job) {
            return std::make_shared<const TrainedModel>(loadModel(path, job.stop));
        },
        [this, path, quietly](std::shared_ptr<const TrainedModel> model) {
            use(std::move(model), path, quietly);
        });
}

void Scorer::scoreFile(const std::filesystem::path& path, const ReadOptions& options) {
    changeRequest([&](ScoreRequest& request) {
        request.input = path;
        request.read = options;
    });
}

void Scorer::changeRequest(const std::function<void(ScoreRequest&)>& change) {
    ScoreRequest request = request_;
    change(request);
    fileJob_.start(
        qs("Scoring " + request.input.filename().string()),
        [model = model_, request, book = desk_.path()](const BackgroundJob::Context& job) {
            const auto both = std::make_shared<std::pair<decltype(model), ScoredTable>>(
                model, scoreWhole(*model, request, {book}, job.stop));
            return std::shared_ptr<const ScoredTable>(both, &both->second);
        },
        [this](std::shared_ptr<const ScoredTable> scored) {
            scored_ = std::move(scored);
            request_ = scored_->request;
            desk_.reload();
            emit scoredChanged();
        },
        [this, request](const std::exception& error) {
            if (const auto* unclear = dynamic_cast<const AmbiguousFile*>(&error)) {
                emit ambiguous(request.input, unclear->ambiguity());
            } else if (const auto* needed = dynamic_cast<const NeedsLookup*>(&error)) {
                emit lookupNeeded(
                    qs("The model needs columns of the lookup table " + needed->file() + "."),
                    qs(needed->file()), [this, request](const std::filesystem::path& place) {
                        changeRequest([&](ScoreRequest& next) {
                            next = request;
                            next.joins.push_back({place});
                        });
                    });
            } else {
                emit activities_.problem(causeOf(error));
            }
        });
}

void Scorer::exportScored(const std::filesystem::path& path) {
    writes_.add(path, [this, scored = scored_](const Destination& target,
                                               const BackgroundJob::Context& job) {
        const ScoreSummary summary =
            fraudlens::exportScored(*scored, target, job.progress, job.stop);
        return writes_.saved(target, fmt::format("{} {}", alertsSentence(summary),
                                                 fmt::join(summary.warnings, " ")));
    });
}

void Scorer::scoreTyped(const std::vector<std::string>& cells) {
    typedJob_.start(
        {},
        [model = model_, scored = scored_, cells](const BackgroundJob::Context&) {
            return scoreCells(*model, cells, scored.get());
        },
        [this](const TypedScore& score) { emit typedScored(score); },
        [this](const std::exception& error) { emit typedRefused(causeOf(error)); });
}

} // namespace fraudlens
