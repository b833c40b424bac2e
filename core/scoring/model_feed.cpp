#include "core/scoring/model_feed.h"

#include "core/io/formats/open_text.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

/// What `on` states, and else what training used.
KeyPair keysFor(const std::string& on, const Addition* trained, const Table& second) {
    if (const std::size_t equals = on.find('='); equals != std::string::npos) {
        return {on.substr(0, equals), on.substr(equals + 1)};
    }
    if (trained != nullptr && (on.empty() || on == trained->key || on == trained->theirKey)) {
        return {trained->key, second.find(trained->theirKey) ? trained->theirKey : trained->key};
    }

    return {on, on};
}

bool gives(std::span<const Addition::AddedColumn> columns, const std::string& name) {
    return std::ranges::count(columns, name, &Addition::AddedColumn::name) > 0;
}

} // namespace

std::vector<std::filesystem::path> ScoreRequest::files() const {
    std::vector<std::filesystem::path> paths = filesOf(input, joins, positivesFrom);
    paths.insert(paths.end(), earlier.begin(), earlier.end());
    return paths;
}

ModelFeed::ModelFeed(const TrainedModel& model, const ScoreRequest& request,
                     const std::stop_token& stop)
    : model_(model), pipes_(request.pipes), stop_(stop) {
    addLookups(request.joins);
    if (request.positivesFrom) {
        addPositives(*request.positivesFrom);
    }
}

void ModelFeed::addLookups(std::span<const SecondFile> joins) {
    std::vector<Table> tables;
    for (const SecondFile& join : joins) {
        tables.push_back(readSecondFile(join, model_.usual, {}, stop_));
    }
    std::vector<bool> taken(tables.size());
    for (const Addition& lookup : model_.additions) {
        // Two lookup tables may well have a column of one name, so the key and the file's name
        // decide.
        const auto fitOf = [&](Row place) {
            const Table& table = tables[place];
            const KeyPair keys = keysFor(joins[place].on, &lookup, table);
            const bool holdsAll =
                std::ranges::all_of(lookup.columns, [&](const Addition::AddedColumn& column) {
                    return table.find(column.theirName).has_value();
                });
            return taken[place] || !holdsAll || !table.find(keys.theirs)
                       ? 0
                       : 1 + (keys.own == lookup.key ? 2 : 0) + (table.name == lookup.file ? 1 : 0);
        };
        const Row best = tables.empty() ? 0 : std::ranges::max(firstRows(tables.size()), {}, fitOf);
        if (lookup.kind != Addition::Kind::Lookup || tables.empty() || fitOf(best) == 0) {
            continue;
        }
        taken[best] = true;
        const SecondFile& join = joins[best];
        std::vector<ColumnSpec> theirs;
        for (const auto& [name, theirName] : lookup.columns) {
            theirs.push_back(*std::ranges::find(model_.columns, name, &ColumnSpec::name));
            theirs.back().name = theirName;
        }
        const KeyPair keys = keysFor(join.on, &lookup, tables[best]);
        lookups_.push_back({{readSecondFile(join, model_.usual, theirs, stop_), keys, lookup.kind},
                            {keys.own, ColumnKind::Text},
                            lookup.columns});
    }
}

void ModelFeed::addPositives(const SecondFile& list) {
    const auto trained =
        std::ranges::find(model_.additions, Addition::Kind::Positives, &Addition::kind);
    Table table = readSecondFile(list, model_.usual, {}, stop_);
    const auto named = std::ranges::find_if(table.columns, [](const Column& column) {
        return NameWords(column.name)
            .endsWith(hint::id, hint::numbering, hint::key, hint::reference);
    });
    const std::string& likeliest =
        (named != table.columns.end() ? *named : table.columns.front()).name;
    KeyPair keys = trained != model_.additions.end()
                       ? keysFor(list.on, &*trained, table)
                       : keysFor(list.on.empty() ? likeliest : list.on, nullptr, table);
    keys.theirs =
        table.find(keys.theirs) || list.on.find('=') != std::string::npos ? keys.theirs : likeliest;
    positives_.emplace(Second{
        {std::move(table), keys, Addition::Kind::Positives}, {keys.own, ColumnKind::Text}, {}});
    listedUntil_ = positives_->rows.listedUntil();
    settledUntil_ = listedUntil_ - model_.plan.history.labelDelay * secondsPerDay;
}

void ModelFeed::doubtNewestRows(FedRows& rows) const {
    const std::shared_ptr<const Column> time = eventTimeIfPresent(rows.table, model_.plan.time);
    if (!time || time->kind != ColumnKind::DateTime) {
        return;
    }
    for (Row row = 0; row < rows.labels.size(); ++row) {
        rows.unsettled.push_back(time->numbers[row] >= settledUntil_);
        if (rows.labels[row] == 0 && time->numbers[row] >= listedUntil_) {
            rows.labels[row] = noLabel;
        }
    }
}

LedgerRows ModelFeed::keptRows() const {
    const KeptHistory& kept = *model_.history;
    LedgerRows rows = kept.rows;
    const auto listed =
        positives_ ? positives_->rows.datesByHash() : std::unordered_map<std::uint64_t, double>();
    for (std::size_t row = 0; row < kept.listKeys.size(); ++row) {
        if (const auto found = listed.find(kept.listKeys[row]);
            found != listed.end() && rows.labels[row] != 1) {
            rows.labels[row] = 1;
            rows.knownAt[row] =
                std::fmax(rows.times[row], kept.timesAreDates ? found->second : rows.times[row]);
        }
    }
    return rows;
}

std::vector<ColumnSpec> ModelFeed::wanted(Need need) const {
    std::vector<ColumnSpec> specs = model_.columns;
    if (need == Need::History) {
        const std::vector<std::string> names =
            model_.plan.columnsFor(std::array{FeatureSpec{.kind = FeatureKind::History}});
        std::erase_if(specs, [&](const ColumnSpec& spec) {
            return std::ranges::count(names, spec.name) == 0 &&
                   std::ranges::none_of(lookups_, [&](const Second& lookup) {
                       return lookup.key.name == spec.name;
                   });
        });
    }
    const auto addKey = [&](const ColumnSpec& key) {
        if (std::ranges::count(specs, lowerCase(key.name),
                               [](const ColumnSpec& spec) { return lowerCase(spec.name); }) == 0) {
            specs.push_back(key);
        }
    };
    if (positives_) {
        addKey(positives_->key);
    }
    // One lookup table may give the key of the next.
    for (const Second& lookup : lookups_ | std::views::reverse) {
        std::erase_if(specs,
                      [&](const ColumnSpec& spec) { return gives(lookup.columns, spec.name); });
        addKey(lookup.key);
    }
    return specs;
}

void ModelFeed::explain(const MissingColumns& missing) const {
    for (const Addition& lookup : model_.additions) {
        if (lookup.kind == Addition::Kind::Lookup && gives(lookup.columns, missing.first())) {
            throw NeedsLookup(
                fmt::format("The model needs {} from the lookup table {}, matched by {}. Give it "
                            "with --join.",
                            missing.first(), lookup.file, lookup.key),
                lookup.file);
        }
    }
    throw missing;
}

std::unique_ptr<BatchReader> ModelFeed::open(reading::TableText text, Need need) const {
    std::vector<ColumnSpec> ifPresent;
    for (const auto* spec : {&model_.label, &model_.labelTime}) {
        if (*spec && !positives_) {
            ifPresent.push_back(**spec);
        }
    }
    try {
        return std::make_unique<BatchReader>(std::move(text), wanted(need), ifPresent, model_.usual,
                                             stop_);
    } catch (const MissingColumns& missing) {
        explain(missing);
    }
}

std::unique_ptr<BatchReader> ModelFeed::open(const std::filesystem::path& path,
                                             const ReadOptions& read, Need need) const {
    return open(reading::openText(path, read, {}, stop_, pipes_), need);
}

Table ModelFeed::readWhole(const std::filesystem::path& path, const ReadOptions& read) const {
    try {
        return readTableLike(path, wanted(Need::Features), read, model_.usual, stop_, pipes_);
    } catch (const MissingColumns& missing) {
        explain(missing);
    }
}

FedRows ModelFeed::complete(Table table) const {
    for (const Second& lookup : lookups_) {
        lookup.rows.addTo(table, lookup.columns, stop_);
    }
    std::string label = model_.label ? model_.label->name : "";
    std::string labelTime = model_.labelTime ? model_.labelTime->name : "";
    if (positives_) {
        positives_->rows.addTo(table, {}, stop_);
        const auto& added = table.additions.back().columns;
        label = added.front().name;
        labelTime = added.size() > 1 ? added.back().name : "";
    }
    FedRows fed{std::make_shared<const Table>(std::move(table))};
    const auto find = [&](const std::string& name) {
        return name.empty() ? std::nullopt : fed.table->find(name);
    };
    fed.labels = find(label) ? labelsOf(fed.table->columns[*find(label)],
                                        positives_ ? LabelRule{"1"} : model_.labelRule, stop_)
                             : std::vector(fed.table->rowCount, noLabel);
    if (positives_) {
        fed.labelsAreListed = true;
        doubtNewestRows(fed);
    }
    if (find(labelTime)) {
        fed.labelTimes = labelTimeOf(fed.table, labelTime, model_.plan.time);
    }
    return fed;
}

} // namespace fraudlens
