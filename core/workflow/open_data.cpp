#include "core/workflow/open_data.h"

#include "core/fitting/given_scores.h"
#include "core/io/read_table.h"
#include "core/io/simulated.h"
#include "core/ledger/payment_key.h"
#include "core/splits/row_findings.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

namespace {

void requireAMatch(const Addition& addition) {
    if (addition.matchedRows == 0) {
        throw InputError(fmt::format("No value of {} in {} matches one of {}. Choose other keys.",
                                     addition.theirKey, addition.file, addition.key));
    }
}

void addFileTo(Table& table, const SecondFile& file, Addition::Kind kind,
               const std::stop_token& stop) {
    Table second = readSecondFile(file, table.resolved, {}, stop);
    KeyPair keys = settleKeys(table, second, file.on, kind, stop);
    KeyedTable(std::move(second), std::move(keys), kind).addTo(table, {}, stop);
    requireAMatch(table.additions.back());
}

} // namespace

std::shared_ptr<const Table> readSource(const DataChoices& source, const Progress& progress,
                                        const std::stop_token& stop) {
    Table table = source.path.empty()
                      ? readTableText("Simulated transactions", simulatedCsv(), source.read)
                      : readTable(source.path, source.read, progress, stop, {}, source.pipes);
    table = paymentsOf(std::move(table), source.roles,
                       source.positivesFrom ? WithLabel::No : WithLabel::Yes, stop);
    for (const SecondFile& join : source.joins) {
        addFileTo(table, join, Addition::Kind::Lookup, stop);
    }
    if (source.positivesFrom) {
        addFileTo(table, *source.positivesFrom, Addition::Kind::Positives, stop);
    }
    return std::make_shared<const Table>(std::move(table));
}

void addSecondFile(DataChoices& source, const SecondFile& file, Addition::Kind kind) {
    if (kind == Addition::Kind::Lookup) {
        source.joins.push_back(file);
        return;
    }
    source.positivesFrom = file;
    for (auto* choice : {&source.roles.label, &source.roles.labelTime, &source.roles.positive,
                         &source.roles.negative, &source.roles.unlabelled}) {
        choice->reset();
    }
}

void removeSecondFile(DataChoices& source, const Table& table, std::size_t addition) {
    if (addition < source.joins.size()) {
        source.joins.erase(source.joins.begin() + static_cast<std::ptrdiff_t>(addition));
    } else {
        source.positivesFrom.reset();
    }
    for (const Addition::AddedColumn& column : table.additions.at(addition).columns) {
        source.roles = withoutColumn(source.roles, column.name);
    }
}

MatchPreview previewMatch(const Table& table, const SecondFile& file, Addition::Kind kind,
                          const std::stop_token& stop) {
    MatchPreview preview;
    try {
        Table second = readSecondFile(file, table.resolved, {}, stop);
        std::ranges::transform(second.columns, std::back_inserter(preview.theirColumns),
                               &Column::name);
        preview.keys = settleKeys(table, second, file.on, kind, stop);
        const Addition match = KeyedTable(std::move(second), preview.keys, kind).match(table, stop);
        requireAMatch(match);
        preview.sentence = matchSentence(match);
        preview.usable = true;
    } catch (const InputError& error) {
        preview.sentence = error.what();
    }
    return preview;
}

std::vector<Finding> OpenData::findings(const SplitRule& rule) const {
    return listFindings(*data, rule, ofColumns);
}

OpenData assignRoles(std::shared_ptr<const Table> table, DataChoices source,
                     std::span<const Entry> entries, const std::stop_token& stop,
                     const Progress& progress) {
    source.roles.scores = subjectsOf(entries, scoreColumnSpec());
    Roles roles = guessRoles(*table, source.roles, stop);
    source.roles.scores.clear();
    std::vector<Finding> findings = columnFindings(*table, roles);
    auto data =
        std::make_shared<const Dataset>(makeDataset(std::move(table), roles, stop, progress));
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
