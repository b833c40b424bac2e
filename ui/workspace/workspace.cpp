#include "ui/workspace/workspace.h"

#include "core/base/error.h"
#include "core/features/feature_terms.h"
#include "core/features/new_columns.h"
#include "core/fitting/given_scores.h"
#include "core/present/project_preview.h"
#include "core/table/row_filter.h"
#include "ui/common/text.h"

#include <algorithm>

namespace fraudlens {

Workspace::Workspace() {
    connect(&evaluation_, &Evaluation::edited, this, &Workspace::markEdited);
    connect(&tuner_, &Tuner::entryWanted, &evaluation_, &Evaluation::addEntry);
    connect(&tuner_, &Tuner::rulesChanged, this,
            [this] { evaluation_.followRules(tuner_.aim().rules); });
    connect(&tuner_, &Tuner::edited, this, &Workspace::markEdited);
    connect(&exploration_, &Exploration::edited, this, &Workspace::markEdited);
    connect(&evaluation_, &Evaluation::entriesChanged, this, &Workspace::followScoreColumns);
    connect(&scorer_, &Scorer::modelChanged, this, [this](bool quietly) {
        if (!quietly) {
            projectModel_ = scorer_.modelPath();
            markEdited();
        }
    });
    connect(&desk_, &Desk::opened, this, [this](bool quietly) {
        if (quietly) {
            return;
        }
        markEdited();
        if (scorer_.scored() && desk_.summary().files.empty()) {
            scorer_.changeRequest([](ScoreRequest&) {});
        }
    });
    connect(&desk_, &Desk::casesChanged, this, &Workspace::followBookModel);
    connect(&desk_, &Desk::ambiguous, this, &Workspace::ambiguous);
    connect(&evaluation_, &Evaluation::entriesChanged, this, &Workspace::dropUnlistedModels);
    connect(&openJob_, &BackgroundJob::busyChanged, this, &Workspace::applyNextEdit);
    connect(&scorer_, &Scorer::ambiguous, this,
            [this](const auto& path, const Ambiguity& ambiguity) {
                emit ambiguous(ambiguity, [this, path](const ReadOptions& options) {
                    scorer_.scoreFile(path, options);
                });
            });
}

void Workspace::load(const DataChoices& source, const std::shared_ptr<const Table>& table,
                     const std::vector<Entry>& entries, const Opened& then,
                     const BackgroundJob::Failure& failed) {
    emit loadStarted();
    openJob_.start(
        table ? "Applying the change" : qs("Opening " + source.path.filename().string()).trimmed(),
        [source, table, entries](const BackgroundJob::Context& job) {
            // Reading is most of the work, but not all.
            const Progress reading = [&](double done) { job.progress(0.5 * done); };
            const Progress deriving = [&](double done) { job.progress(0.5 + 0.3 * done); };
            auto open = std::make_shared<OpenData>(
                assignRoles(table ? table : readSource(source, reading, job.stop), source, entries,
                            job.stop, deriving));
            job.progress(0.8);
            explore(*open, job.stop);
            return open;
        },
        then,
        [this, source, entries, then, failed](const std::exception& error) {
            const auto* unclear = dynamic_cast<const AmbiguousFile*>(&error);
            if (unclear == nullptr) {
                failed ? failed(error) : emit activities_.problem(causeOf(error));
                return;
            }
            emit ambiguous(unclear->ambiguity(),
                           [this, source, entries, then](const ReadOptions& options) {
                               DataChoices settled = source;
                               settled.read = options;
                               load(settled, nullptr, entries, then);
                           });
        });
}

void Workspace::openData(const DataChoices& source) {
    load(source, nullptr, {}, [this](auto open) { startWith(std::move(open), std::nullopt, {}); });
}

void Workspace::openProject(const std::filesystem::path& path) {
    openJob_.start(
        "Opening the project",
        [this, path](const BackgroundJob::Context& job) {
            job.post(
                [this, start = loadProjectPreview(path, job.stop)] { emit projectRead(start); });
            return loadProject(path, job.stop);
        },
        [this, path](const Project& project) { openWithData(project, path); });
}

void Workspace::openWithData(const Project& project, const std::filesystem::path& path) {
    for (const std::filesystem::path& file : project.source.files()) {
        if (std::error_code error; !file.empty() && !exists(file, error)) {
            emit dataMissing(
                qs("The project's data is no longer at " + file.string() + "."),
                qs(file.filename().string()),
                [this, moved = project, path, file](const std::filesystem::path& place) mutable {
                    moved.source.relocate(file, place);
                    openWithData(moved, path);
                });
            return;
        }
    }
    load(
        project.source, nullptr, tickedEntries(project.setup.entries),
        [this, project, path](auto open) {
            startWith(std::move(open), project, path);
            if (project.results &&
                project.results->data->table->fingerprint != open_->table().fingerprint) {
                emit activities_.problem(
                    qs(open_->table().name) +
                    " has changed since these results were made, so they are out of date.");
            }
        },
        [this, project, path](const std::exception& error) {
            // The file may have lost a column that the project names; its results must still open.
            const DataChoices bare{project.source.path};
            load(bare, nullptr, tickedEntries(project.setup.entries),
                 [this, project, path, cause = QString(causeOf(error))](auto open) {
                     startWith(std::move(open), project, path);
                     emit activities_.problem(
                         cause + " The project's choices about columns were set aside.");
                 });
        });
    emit projectRead(project);
}

void Workspace::startWith(std::shared_ptr<const OpenData> open,
                          const std::optional<Project>& project,
                          const std::filesystem::path& projectPath) {
    open_ = std::move(open);
    projectPath_ = projectPath;
    waitingEdits_.clear();
    entryAfterEdit_.reset();
    savedEdits_ = ++edits_;
    exploration_.reset(open_, Selection::fromText(project ? project->selection : ""));
    explainer_.setData(open_);
    Setup setup = project ? project->setup : Setup();
    setup.entries =
        project ? inCatalogueOrder(setup.entries) : catalogueWith(usualEntries(open_->table()));
    tuner_.reset(setup);
    evaluation_.reset(open_, setup, project ? project->results : std::nullopt);
    projectModel_ = project ? project->model : "";
    desk_.close();
    scorer_.use(nullptr, {}, true);
    if (!projectModel_.empty()) {
        scorer_.openModel(projectModel_, true);
    }
    if (project && !project->book.empty()) {
        desk_.open(project->book, true);
    }
    emit dataChanged();
    emit opened(project ? projectPath : open_->source.path);
    emit savedChanged();
}

void Workspace::edit(Edit change) {
    waitingEdits_.push_back(std::move(change));
    applyNextEdit();
}

void Workspace::applyNextEdit() {
    if (openJob_.busy() || waitingEdits_.empty()) {
        return;
    }
    DataChoices source = open_->source;
    waitingEdits_.front()(source, *open_);
    waitingEdits_.pop_front();
    load(source, open_->tableFor(source), tickedEntries(evaluation_.entries()), [this](auto open) {
        const bool wasRunning = std::exchange(runAfterEdit_, false) || evaluation_.running();
        const std::vector<std::string> scoresBefore = open_->roles.choices.scores;
        open_ = std::move(open);
        explainer_.setData(open_);
        exploration_.setData(open_);
        evaluation_.setData(open_);
        emit dataChanged();
        for (const Finding& finding : open_->ofColumns) {
            if (finding.kind == FindingKind::Score &&
                std::ranges::count(scoresBefore, finding.column) == 0 &&
                std::ranges::count(open_->roles.choices.scores, finding.column) > 0) {
                emit activities_.notice(qs(finding.message));
            }
        }
        if (entryAfterEdit_ && open_->table().find(entryAfterEdit_->subject)) {
            evaluation_.addEntry(*entryAfterEdit_);
            entryAfterEdit_.reset();
        }
        markEdited();
        if (wasRunning && evaluation_.needsRun()) {
            evaluation_.run();
        }
    });
}

void Workspace::setRole(std::size_t column, Role role) {
    edit([column, role](DataChoices& source, const OpenData& open) {
        source.roles = withRole(open.table(), open.roles, column, role);
    });
}

void Workspace::setFeature(std::size_t column, bool feature) {
    edit([column, feature](DataChoices& source, const OpenData& open) {
        source.roles = withFeature(open.table(), open.roles, column, feature);
    });
}

void Workspace::followBookModel() {
    const std::shared_ptr<const TrainedModel>& model = desk_.summary().model;
    const std::shared_ptr<const TrainedModel> before = std::exchange(bookModel_, model);
    if (model == before || (!model && scorer_.model() != before)) {
        return;
    }
    // A book that has just taken the Score page's model holds a copy of it.
    const auto& shown = scorer_.model();
    const bool same = model && shown && model->trainingFingerprint == shown->trainingFingerprint &&
                      model->entry == shown->entry && model->policy == shown->policy &&
                      model->rules == shown->rules;
    if (!same) {
        scorer_.use(model, {}, true);
    }
}

void Workspace::addSavedModel(const std::filesystem::path& path) {
    entryAfterEdit_ = scoreColumnEntry(savedScoresName(path));
    edit([path](DataChoices& source, const OpenData&) {
        std::erase(source.models, path);
        source.models.push_back(path);
    });
}

bool Workspace::testAsRule(const std::string& condition) {
    try {
        checkRule(*open_->data, condition);
    } catch (const InputError& error) {
        emit activities_.problem("This cannot be a rule. " + qs(error.what()));
        return false;
    }
    const std::optional<std::size_t> kept = evaluation_.placeOf(condition);
    Entry rule = ruleEntry(condition);
    rule.name =
        kept ? evaluation_.entries()[*kept].entry.name : unusedName(tuner_.setup(), "Selection");
    rule.chosenOnAllRows = true;
    evaluation_.addEntry(rule);
    if (!evaluation_.running() && evaluation_.needsRun()) {
        evaluation_.run();
    }
    return true;
}

bool Workspace::compareOnSelection() {
    const Selected& selected = *exploration_.selected();
    const RowTotals& totals = selected.figures.totals;
    if (totals.positives == 0 || totals.negatives() == 0) {
        emit activities_.problem(
            "Models need rows of both classes, and the selection has only one.");
        return false;
    }
    runAfterEdit_ = true;
    edit([condition = selected.selection.text()](DataChoices& source, const OpenData&) {
        source.where = joinedByAnd(std::array{source.where, condition});
    });
    return true;
}

void Workspace::exploreColumn(const NewColumn& column) {
    if (isChangingData()) {
        return;
    }
    const std::vector<NewColumn>& known = open_->source.roles.newColumns;
    try {
        if (std::ranges::count(known, column.name, &NewColumn::name) == 0) {
            setNewColumns(withNewColumn(*open_->data, known.size(), column, false));
        }
        emit exploration_.columnWanted(qs(column.name));
        emit exploration_.pageWanted();
    } catch (const InputError& error) {
        emit activities_.problem(qs(column.name + " cannot be a column. " + error.what()));
    }
}

void Workspace::setNewColumns(const RoleChoices& choices) {
    edit([choices](DataChoices& source, const OpenData&) {
        source.roles.newColumns = choices.newColumns;
        source.roles.features = choices.features;
        source.roles.ignore = choices.ignore;
        source.roles.keep = choices.keep;
    });
}

void Workspace::useAllRows() {
    edit([](DataChoices& source, const OpenData&) { source.where.clear(); });
}

void Workspace::dropUnlistedModels() {
    const auto isUnlisted = [entries = evaluation_.entries()](const std::filesystem::path& model) {
        return std::ranges::count(entries, scoreColumnEntry(savedScoresName(model)),
                                  &ListedEntry::entry) == 0;
    };
    if (!entryAfterEdit_ && std::ranges::any_of(open_->source.models, isUnlisted)) {
        edit([isUnlisted](DataChoices& source, const OpenData&) {
            std::erase_if(source.models, isUnlisted);
        });
    }
}

void Workspace::followScoreColumns() {
    if (subjectsOf(tickedEntries(evaluation_.entries()), scoreColumnSpec()) !=
        open_->roles.choices.scores) {
        runAfterEdit_ = hasCurrentResults() && !evaluation_.superseded();
        edit([](DataChoices&, const OpenData&) {});
    }
}

std::vector<Finding> Workspace::findings() const {
    const SplitPlan* plan = evaluation_.plan();
    return open_->findings(plan != nullptr ? SplitRule(*plan)
                                           : settleRule(*open_->data, evaluation_.validation()));
}

void Workspace::markEdited() {
    if (edits_++ == savedEdits_ || hasUnsavedResults()) {
        emit savedChanged();
    }
}

bool Workspace::hasUnsavedResults() const {
    const bool hasRules =
        std::ranges::any_of(evaluation_.entries(), &Entry::isRule, &ListedEntry::entry) ||
        !tuner_.aim().rules.empty();
    return edits_ != savedEdits_ && (evaluation_.results() || hasRules || !projectPath_.empty());
}

void Workspace::saveProject(const std::filesystem::path& path, const std::function<void()>& then) {
    const Project project{open_->source, tuner_.setup(), evaluation_.results(),
                          projectModel_, desk_.path(),   exploration_.selection().text()};
    const auto markSaved = [this, path, edits = edits_, table = std::weak_ptr(open_->data->table)] {
        // Another file may have been opened meanwhile.
        if (table.lock() == open_->data->table) {
            projectPath_ = path;
            savedEdits_ = edits;
            emit savedChanged();
        }
    };
    writes_.add(
        path,
        [this, project, shown = tuner_.comparison(), markSaved, then](const Destination& target,
                                                                      const auto& job) {
            Project whole = project;
            if (shown && project.results) {
                whole.preview = previewOf(*shown, project.setup.rankBy);
            }
            fraudlens::saveProject(target.path, whole, job.stop);
            return [markSaved, announce = writes_.saved(target), then] {
                markSaved();
                announce();
                if (then) {
                    then();
                }
            };
        },
        WriteQueue::Kind::Project);
}

} // namespace fraudlens
