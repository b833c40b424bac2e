// Handing results to the outside.
#include "core/present/result_files.h"
#include "core/workflow/command_line.h"
#include "core/workflow/feature_file.h"
#include "ui/common/text.h"
#include "ui/report/report.h"
#include "ui/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>

namespace fraudlens {
namespace {

/// Draws one chart and hands back to the worker, so the window has a turn between any two, and
/// neither thread ever waits for the other.
WriteQueue::Finish drawAndWrite(WriteQueue& writes, const std::shared_ptr<Report>& report) {
    return [&writes, report] {
        const bool drewOne = report->drawNextChart();
        writes.continueWith([&writes, report, drewOne](const Destination& target, const auto& job) {
            if (drewOne) {
                return drawAndWrite(writes, report);
            }
            report->write(target, job.stop);
            return writes.saved(target);
        });
    };
}

} // namespace

OpenFiles Workspace::openFiles() const {
    OpenFiles files{{desk_.path()}, projectPath_, scorer_.modelPath()};
    if (open_) {
        std::ranges::copy(open_->source.files(), std::back_inserter(files.inputs));
    }
    if (scorer_.scored()) {
        std::ranges::copy(scorer_.scored()->request.files(), std::back_inserter(files.inputs));
    }
    return files;
}

bool Workspace::hasCurrentResults() const {
    return tuner_.chosen() != nullptr && !evaluation_.outOfDate() &&
           tuner_.comparison()->data == open_->data;
}

bool Workspace::hasFinishedModel() const {
    return hasCurrentResults() && tuner_.chosen()->result.complete();
}

bool Workspace::confirmCurrent() {
    if (!hasCurrentResults()) {
        emit activities_.problem(
            "The results changed meanwhile, so nothing was written. Run again first.");
    }
    return hasCurrentResults();
}

void Workspace::startExport(const std::filesystem::path& path, const Export& write) {
    writes_.add(path, [this, write](const Destination& target, const auto& job) {
        write(target, job);
        return writes_.saved(target);
    });
}

void Workspace::exportScores(const std::filesystem::path& path) {
    if (!confirmCurrent()) {
        return;
    }
    startExport(path, [shown = tuner_.comparison()](const Destination& target, const auto& job) {
        writeScores(target, *shown->data, *shown->plan, shown->results(), job.stop);
    });
}

void Workspace::exportFeatures(const std::filesystem::path& path) {
    startExport(path, [open = open_](const Destination& target, const auto& job) {
        writeFeatureFile(*open, target, job.progress, job.stop);
    });
}

void Workspace::exportSql(const std::filesystem::path& path, SqlEngine engine,
                          const std::string& table) {
    // The model may have been closed while the file was being chosen.
    if (!scorer_.model()) {
        return;
    }
    startExport(path, [=, model = scorer_.model()](const Destination& target, const auto&) {
        writeFile(target, fraudlens::exportSql(*model, {engine, table}).text);
    });
}

void Workspace::copySql() {
    if (!confirmCurrent()) {
        return;
    }
    sqlJob_.start(
        "Writing the SQL",
        [open = open_, setup = tuner_.setup(), shown = tuner_.comparison(),
         entry = tuner_.chosen()->result.entry](const BackgroundJob::Context& job) {
            return qs(
                fraudlens::exportSql(trainModel(*open, setup, entry, shown.get(), {}, job.stop),
                                     {SqlEngine::DuckDb, "transactions"})
                    .text);
        },
        [this](const QString& query) {
            QGuiApplication::clipboard()->setText(query);
            emit activities_.notice("Copied.");
        });
}

void Workspace::exportFigures(const std::filesystem::path& path) {
    if (!confirmCurrent()) {
        return;
    }
    startExport(path, [shown = tuner_.comparison(),
                       setup = tuner_.setup()](const Destination& target, const auto&) {
        writeFigures(target, *shown, setup);
    });
}

void Workspace::exportReport(const std::filesystem::path& path) {
    if (!confirmCurrent()) {
        return;
    }
    writes_.add(path, [this, setup = tuner_.setup(), open = open_, shown = tuner_.comparison()](
                          const Destination& target, const BackgroundJob::Context& job) {
        checkReport(target);
        return drawAndWrite(writes_, std::make_shared<Report>(prepareReport(
                                         open, shown, setup, job.progress, job.stop)));
    });
}

void Workspace::exportDeskReport(const std::filesystem::path& path, const Monitoring& monitoring) {
    writes_.add(path,
                [this, monitoring, book = desk_.path()](const Destination& target, const auto&) {
                    checkReport(target);
                    return drawAndWrite(writes_, std::make_shared<Report>(monitoring, book));
                });
}

void Workspace::fitAndSave(const std::filesystem::path& path) {
    if (!confirmCurrent()) {
        return;
    }
    // Superseded results would promise what this release's fit may not deliver.
    scorer_.fitAndSave(open_, tuner_.setup(), tuner_.chosen()->result.entry,
                       evaluation_.superseded() ? nullptr : tuner_.comparison(), path);
}

void Workspace::fitUnvalidated(const Entry& entry, const Policy& policy,
                               const std::filesystem::path& path) {
    scorer_.fitAndSave(open_,
                       {.validation = {.seed = evaluation_.validation().seed},
                        .aim = {.rules = tuner_.aim().rules},
                        .policy = policy},
                       entry, nullptr, path);
}

QString Workspace::command() const {
    return qs(commandLine(open_->source, tuner_.setup(), *open_->data));
}

} // namespace fraudlens
