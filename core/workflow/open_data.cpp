#include "core/workflow/open_data.h"

#include "core/fitting/given_scores.h"
#include "core/io/read_table.h"
#include "core/io/simulated.h"
#include "core/ledger/label_list.h"
#include "core/ledger/payment_key.h"
#include "core/scoring/model_file.h"
#include "core/scoring/score_file.h"
#include "core/splits/row_findings.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

namespace {

void requireAMatch(const Addition& addition) {
    const bool saysNoFraud = addition.kind == Addition::Kind::Positives &&
                             (addition.list.keys.empty() || addition.otherLines > 0);
    if (addition.matchedRows == 0 && !saysNoFraud) {
        throw InputError(fmt::format("No value of {} in {} matches one of {}. Choose other keys.",
                                     addition.theirKey, addition.file, addition.key));
    }
}

void addLookup(Table& table, const SecondFile& file, const std::stop_token& stop) {
    Table lookup = readSecondFile(file, table.resolved, {}, stop);
    KeyPair keys = settleLookupKeys(table, lookup, file.on, stop);
    LookupTable(std::move(lookup), std::move(keys)).addTo(table, {}, stop);
    requireAMatch(table.additions.back());
}

std::shared_ptr<const Column> timeOf(const Table& table, const RoleChoices& choices,
                                     const std::stop_token& stop) {
    return eventTimeIfPresent(borrowed(table),
                              guessEventRoles(table, choices, WithLabel::No, stop).timeParts);
}

void addLists(Table& table, const DataChoices& source, const std::stop_token& stop) {
    const std::shared_ptr<const Column> time = timeOf(table, source.roles, stop);
    std::vector<LabelList> lists;
    lists.reserve(source.lists.size());
    for (const SecondFile& file : source.lists) {
        lists.push_back(LabelList::settled(readList(file, table.resolved, stop), file, table,
                                           time.get(), stop));
    }
    std::vector<std::vector<bool>> used(lists.size());
    addLabels(table, lists, used, stop);
    std::ranges::for_each(std::span(table.additions).last(lists.size()), requireAMatch);
}

void addSavedScores(Table& table, const std::filesystem::path& path, const DataChoices& source,
                    const std::stop_token& stop) {
    const TrainedModel model = loadModel(path, stop);
    const std::optional<double> trainedUntil = model.trainedUntil();
    if (!trainedUntil && model.trainingFingerprint == table.fingerprint) {
        throw InputError(path.filename().string() +
                         " was fitted on these very rows, so they cannot test it.");
    }
    if (source.path.empty()) {
        throw InputError("A saved model can be compared only on a file.");
    }
    const ScoredTable scored = scoreTable(model,
                                          {.input = source.path,
                                           .read = source.read,
                                           .joins = source.joins,
                                           .lists = source.lists,
                                           .pipes = source.pipes},
                                          stop);
    const std::vector<double> scores = scored.scoresInFileOrder();
    Column column{.name = savedScoresName(path)};
    if (table.find(column.name) || scored.ranked.table->lineCount() != table.lineCount()) {
        throw InputError(
            fmt::format("The scores of {} cannot be added to {}.", column.name, table.name));
    }
    std::vector<double> ofRows(table.rowCount);
    for (Row row = 0; row < table.rowCount; ++row) {
        ofRows[row] = scores[scored.ranked.table->rowOfLine(table.lineOf(row))];
    }
    column.numbers = std::move(ofRows);
    table.columns.add(std::move(column));
    table.testableFrom = std::max(table.testableFrom, trainedUntil);
    table.fingerprint =
        combinedFingerprint(table.fingerprint, model.trainingFingerprint + model.entry.id);
}

} // namespace

std::string savedScoresName(const std::filesystem::path& model) {
    return model.filename().string();
}

std::shared_ptr<const Table> readSource(const DataChoices& source, const Progress& progress,
                                        const std::stop_token& stop) {
    Table table = source.path.empty()
                      ? readTableText("Simulated transactions", simulatedCsv(), source.read)
                      : readTable(source.path, source.read, progress, stop, {}, source.pipes);
    table = paymentsOf(std::move(table), source.roles,
                       source.lists.empty() ? WithLabel::Yes : WithLabel::No, stop);
    for (const SecondFile& join : source.joins) {
        addLookup(table, join, stop);
    }
    if (!source.lists.empty()) {
        addLists(table, source, stop);
    }
    for (const std::filesystem::path& model : source.models) {
        addSavedScores(table, model, source, stop);
    }
    return std::make_shared<const Table>(std::move(table));
}

void addSecondFile(DataChoices& source, const SecondFile& file, Addition::Kind kind) {
    if (kind == Addition::Kind::Lookup) {
        source.joins.push_back(file);
        return;
    }
    source.lists.push_back(file);
    for (auto* choice : {&source.roles.label, &source.roles.labelTime, &source.roles.positive,
                         &source.roles.negative, &source.roles.unlabelled}) {
        choice->reset();
    }
}

void removeSecondFile(DataChoices& source, const Table& table, std::size_t addition) {
    if (addition < source.joins.size()) {
        source.joins.erase(source.joins.begin() + static_cast<std::ptrdiff_t>(addition));
    } else {
        source.lists.erase(source.lists.begin() +
                           static_cast<std::ptrdiff_t>(addition - source.joins.size()));
    }
    for (const Addition::AddedColumn& column : table.additions.at(addition).columns) {
        source.roles = withoutColumn(source.roles, column.name);
    }
}

MatchPreview previewMatch(const Table& table, const SecondFile& file, Addition::Kind kind,
                          const std::stop_token& stop) {
    MatchPreview preview;
    try {
        const bool isList = kind == Addition::Kind::Positives;
        Table second = isList ? readList(file, table.resolved, stop)
                              : readSecondFile(file, table.resolved, {}, stop);
        std::ranges::transform(second.columns, std::back_inserter(preview.theirColumns),
                               &Column::name);
        Addition match;
        if (isList) {
            std::vector<Label> labels(table.rowCount);
            std::vector<bool> used;
            match = LabelList::settled(second, file, table, nullptr, stop)
                        .mergeInto(labels, table, used, stop);
            preview.keys = match.list.keys;
        } else {
            preview.keys = {settleLookupKeys(table, second, file.on, stop)};
            match = LookupTable(std::move(second), preview.keys.front()).match(table, stop);
        }
        requireAMatch(match);
        preview.sentence = matchSentence(match);
        preview.usable = true;
    } catch (const InputError& error) {
        preview.sentence = error.what();
    }
    return preview;
}

std::shared_ptr<const Table> OpenData::tableFor(const DataChoices& other) const {
    // How lines fold depends on the time and the label.
    const auto eventRoles = [](const RoleChoices& stated) {
        RoleChoices own = stated;
        own.newColumns.clear();
        return own;
    };
    const bool foldsAlike =
        !wholeTable()->folding || eventRoles(other.roles) == eventRoles(source.roles);
    return other.readsAs(source) && foldsAlike ? wholeTable() : nullptr;
}

std::vector<Finding> OpenData::findings(const SplitRule& rule) const {
    return listFindings(*data, rule, ofColumns);
}

OpenData assignRoles(std::shared_ptr<const Table> table, DataChoices source,
                     std::span<const Entry> entries, const std::stop_token& stop,
                     const Progress& progress) {
    source.roles.scores = subjectsOf(entries, scoreColumnSpec());
    RoleChoices choices = source.roles;
    // A saved model has seen the labels of its training rows.
    std::ranges::transform(source.models, std::back_inserter(choices.ignore), savedScoresName);
    std::erase_if(choices.scores, [&](const std::string& name) {
        return std::ranges::count(source.models, name, savedScoresName) > 0;
    });
    Roles roles = guessRoles(*table, choices, stop);
    roles.choices = source.roles;
    source.roles.scores.clear();
    std::vector<Finding> findings = columnFindings(*table, roles);
    auto data = std::make_shared<const Dataset>(
        makeDataset(std::move(table), roles, stop, progress, source.where));
    roles = data->roles;
    return {std::move(source), std::move(roles), std::move(data), std::move(findings)};
}

bool isBeyondValidation(const OpenData& open) {
    return !open.data->hasLabel() || allRowsSplitter(*open.data, 0).mostFolds() < 2;
}

void explore(OpenData& open, const std::stop_token& stop) {
    open.beyondValidation = isBeyondValidation(open);
    open.overview = summarize(*open.data, stop);
}

} // namespace fraudlens
