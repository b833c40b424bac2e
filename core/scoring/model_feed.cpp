#include "core/scoring/model_feed.h"

#include "core/io/formats/open_text.h"
#include "core/ledger/payments.h"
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

/// For a list whose key the user leaves open. Empty leaves it to the rule of training.
std::string keyFor(const TrainedModel& model, const Table& list) {
    bool wasListed = false;
    for (const Addition& addition : model.additions) {
        for (const KeyPair& key : addition.list.keys) {
            wasListed = true;
            if (list.find(key.theirs) || list.find(key.own)) {
                return "";
            }
        }
    }
    const std::vector<std::string>& time = model.plan.time.date;
    if (!list.find(model.payments.key) && list.find(model.group) && time.size() == 1 &&
        list.find(time.front())) {
        return model.group + "," + time.front() +
               (list.find(model.plan.amount) ? "," + model.plan.amount : "");
    }
    return wasListed ? "" : model.payments.key;
}

} // namespace

LabelList listFor(const TrainedModel& model, const SecondFile& file, const ReadOptions& stated,
                  const std::stop_token& stop) {
    const Table list =
        readList(file,
                 {.decimal = stated.decimal ? stated.decimal : model.usual.decimal,
                  .dateOrder = stated.dateOrder ? stated.dateOrder : model.usual.dateOrder},
                 stop);
    SecondFile keyed = file;
    keyed.on = file.on.empty() ? keyFor(model, list) : file.on;
    return LabelList::likeTrained(list, keyed, model.additions);
}

std::vector<std::filesystem::path> ScoreRequest::files() const {
    std::vector<std::filesystem::path> paths = filesOf(input, joins, lists);
    paths.insert(paths.end(), earlier.begin(), earlier.end());
    return paths;
}

ModelFeed::ModelFeed(const TrainedModel& model, const ScoreRequest& request,
                     const std::stop_token& stop)
    : model_(model), pipes_(request.pipes), stop_(stop) {
    addLookups(request.joins);
    for (const SecondFile& file : request.lists) {
        lists_.push_back(listFor(model, file, request.read, stop));
    }
    usedKeys_.resize(lists_.size());
    listedUntil_ = listedUntil(lists_);
    settledUntil_ = listedUntil_ - model.plan.history.labelDelay * secondsPerDay;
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
        lookups_.push_back({{readSecondFile(join, model_.usual, theirs, stop_), keys},
                            {keys.own, ColumnKind::Text},
                            lookup.columns});
    }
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
    for (const LabelList& list : lists_) {
        const std::unordered_map<std::uint64_t, Label> listed = list.positivesByHash();
        for (std::size_t row = 0; row < kept.listKeys.size(); ++row) {
            if (const auto found = listed.find(kept.listKeys[row]); found != listed.end()) {
                rows.mergeLabel(row, {found->second.value,
                                      kept.timesAreDates ? found->second.knownAt : std::nan("")});
            }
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
                   std::ranges::none_of(lookups_, [&](const Lookup& lookup) {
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
    for (const LabelList& list : lists_) {
        for (const KeyPair& key : list.rule().keys) {
            addKey({key.own, key.kind});
        }
    }
    // One lookup table may give the key of the next.
    for (const Lookup& lookup : lookups_ | std::views::reverse) {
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
    const std::vector<ColumnSpec> needed = wanted(need);
    std::vector<ColumnSpec> optional = model_.paymentColumns;
    for (const auto* spec : {&model_.label, &model_.labelTime}) {
        if (*spec && lists_.empty()) {
            optional.push_back(**spec);
        }
    }
    std::vector<ColumnSpec> ifPresent;
    for (const ColumnSpec& spec : optional) {
        if (std::ranges::count(needed, spec.name, &ColumnSpec::name) +
                std::ranges::count(ifPresent, spec.name, &ColumnSpec::name) ==
            0) {
            ifPresent.push_back(spec);
        }
    }
    try {
        return std::make_unique<BatchReader>(std::move(text), needed, ifPresent, model_.usual,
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

Table ModelFeed::asPayments(Table lines) const {
    const PaymentRule& rule = model_.payments;
    const auto key = rule.key.empty() ? std::nullopt : lines.find(rule.key);
    if (!key || !hasRepeats(lines.columns[*key], stop_)) {
        return lines;
    }
    LineLabels labels;
    if (const auto label = model_.label ? lines.find(model_.label->name) : std::nullopt) {
        labels = {lines.columns[*label].name,
                  labelsOf(lines.columns[*label], model_.labelRule, stop_)};
    }
    const std::shared_ptr<const Column> time =
        eventTimeIfPresent(borrowed(lines), model_.plan.time);
    return foldLines(std::move(lines), rule, time.get(), labels, stop_);
}

void ModelFeed::noteKeys(FedRows& rows) const {
    const Table& table = *rows.table;
    const PaymentRule& rule = model_.payments;
    const auto key = rule.key.empty() ? std::nullopt : table.find(rule.key);
    const auto status = rule.status.empty() ? std::nullopt : table.find(rule.status);
    for (Row row = 0; key && row < table.rowCount; ++row) {
        rows.ids.push_back(idHash(table.columns[*key], row));
        if (status) {
            rows.repeats.push_back(
                findName(rule.laterSteps, table.columns[*status].text(row)).has_value());
        }
    }
}

FedRows ModelFeed::complete(Table table) const {
    table = asPayments(std::move(table));
    for (const Lookup& lookup : lookups_) {
        lookup.rows.addTo(table, lookup.columns, stop_);
    }
    std::string label = model_.label ? model_.label->name : "";
    std::string labelTime = model_.labelTime ? model_.labelTime->name : "";
    if (table.folding && !table.folding->labelTime.empty()) {
        labelTime = table.folding->labelTime;
    }
    if (!lists_.empty()) {
        addLabels(table, lists_, usedKeys_, stop_);
        const auto& added = table.additions[table.additions.size() - lists_.size()].columns;
        label = added.front().name;
        labelTime = added.size() > 1 ? added.back().name : "";
    }
    FedRows fed{std::make_shared<const Table>(std::move(table))};
    const auto find = [&](const std::string& name) {
        return name.empty() ? std::nullopt : fed.table->find(name);
    };
    fed.labels = find(label) ? labelsOf(fed.table->columns[*find(label)],
                                        lists_.empty() ? model_.labelRule : LabelRule{"1"}, stop_)
                             : std::vector(fed.table->rowCount, noLabel);
    noteKeys(fed);
    if (!lists_.empty()) {
        fed.labelsAreListed = true;
        doubtNewestRows(fed);
    }
    if (find(labelTime)) {
        fed.labelTimes = labelTimeOf(fed.table, labelTime, model_.plan.time);
    }
    return fed;
}

} // namespace fraudlens
