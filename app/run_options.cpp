#include "app/run_options.h"

#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/evaluation/run.h"
#include "core/splits/time_windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace fraudlens {
namespace {

WindowDays parseWindowDays(const std::string& text) {
    std::vector<double> days;
    for (const auto part : text | std::views::split(',')) {
        days.push_back(numberOption(std::string(part.begin(), part.end())));
    }
    if (days.size() != 3) {
        throw InputError("Write the days to train, skip and test, as in 7,7,7.");
    }
    return {days[0], days[1], days[2]};
}

/// The catalogue with just these ticked, so that each has the colour that it has in the window.
std::vector<ListedEntry> listWith(std::span<const Entry> entries) {
    std::vector<ListedEntry> listed = catalogueEntries();
    for (ListedEntry& line : listed) {
        line.ticked = false;
    }
    for (const Entry& entry : entries) {
        const auto same = std::ranges::find_if(
            listed, [&](const auto& line) { return line.entry.id == entry.id; });
        (same != listed.end() ? *same : listed.emplace_back()) = {entry, true};
    }
    return listed;
}

} // namespace

void RunOptions::addTo(Command& command, Models models) {
    count_ = models;
    const bool many = models == Models::Many;
    command.add({.name = many ? "--models" : "--model",
                 .valueName = many ? "A,B" : "ID",
                 .help = "Such as forest, or forest:trees=300:balance=smote",
                 .read = [this](const std::string& text) { models_.push_back(text); },
                 .required = !many,
                 .repeatable = many});
    if (many) {
        command.add({"--choose", "ID", "The model whose threshold is shown; the best by default",
                     into(chosen_)});
    }
    command.add(
        {"--balance", "KIND", "none, weights, undersample or smote", into(balance_, parseBalance)});
    command.add(seedOption(validation_.seed));
    table.addTo(command);
    addValidationOptions(command);
    aim.addTo(command);
}

void RunOptions::addValidationOptions(Command& command) {
    command.startGroup("Validation (by time where the dates allow, else 10 folds x 3)");
    const auto add = [&](Protocol protocol, Command::Option option) {
        option.read = [this, protocol, name = option.name,
                       read = option.read](const std::string& text) {
            protocols_.emplace(protocol, name);
            read(text);
        };
        command.add(std::move(option));
    };
    const auto count = [](const std::string& text) {
        return static_cast<int>(wholeOption(text, 1, mostSplits));
    };
    using enum Protocol;
    add(Folds, {"--folds", "K", "Stratified folds", into(validation_.folds, count)});
    add(Folds, {"--repeats", "R", "Times to repeat them", into(validation_.repeats, count)});
    add(HoldOut, {"--holdout", "SHARE", "Test on one stratified share, such as 0.25",
                  into(validation_.testShare, numberOption)});
    command.addFlag("--split-copies", "Let copies of a record fall in different folds",
                    validation_.splitCopies);
    add(ByTime, {"--by-time", "TRAIN,GAP,TEST", "Rolling windows, in days",
                 into(validation_.days, parseWindowDays)});
    add(ByTime, {"--start", "DATE", "The first training day", into(start_)});
    add(ByTime, {"--windows", "N", "How many windows; all that fit by default",
                 into(validation_.windows, count)});
    add(ByTime, {"--drop-known-groups", "", "Leave out cards already known to have a positive",
                 [this](const std::string&) { validation_.dropKnownGroups = true; }});
}

std::vector<Entry> RunOptions::parseEntries(const Table& read) const {
    std::vector<std::string> texts = splitNames(models_, read, "column=");
    if (models_.empty()) {
        std::ranges::transform(Setup{.entries = catalogueEntries()}.ticked(),
                               std::back_inserter(texts), &Entry::id);
    }
    if (texts.empty() || (count_ == Models::One && texts.size() > 1)) {
        throw InputError(count_ == Models::One ? "--model takes one model."
                                               : "--models names no model.");
    }
    std::vector<Entry> entries;
    for (const std::string& text : texts) {
        if (std::ranges::count(texts, text) > 1) {
            throw InputError(fmt::format("--models names {} twice.", text));
        }
        entries.push_back(parseEntry(text, balance_));
    }
    if (!chosen_.empty() && std::ranges::count(texts, chosen_) == 0) {
        throw InputError(fmt::format("--choose names {}, which is not among --models.", chosen_));
    }
    return entries;
}

Validation RunOptions::settledValidation(const Dataset& data) const {
    std::map<Protocol, std::string> asked = protocols_;
    if (!data.givenFolds.empty() && table.statesFolds()) {
        asked.emplace(Protocol::GivenFolds, "--fold-column");
    }
    if (asked.size() > 1) {
        throw InputError(fmt::format("{} and {} ask for different kinds of validation. Give one.",
                                     asked.begin()->second, asked.rbegin()->second));
    }
    Validation validation = validation_;
    if (!asked.empty()) {
        validation.protocol = asked.begin()->first;
    } else if (validation.splitCopies) {
        validation.protocol = Protocol::Folds;
    }
    if (start_) {
        validation.start = parseStart(data, *start_);
    }
    return validation;
}

Prepared RunOptions::prepare(bool needsLabels) const {
    std::shared_ptr<const Table> read = table.read();
    Prepared prepared{.entries = parseEntries(*read)};
    prepared.open = table.open(std::move(read), prepared.entries);
    if (needsLabels) {
        requireLabels(prepared.open.table(), prepared.open.roles);
    }
    aim.check(prepared.data());
    prepared.setup = {.validation = settledValidation(prepared.data()),
                      .entries = listWith(prepared.entries),
                      .aim = aim.aim,
                      .rankBy = aim.goalStated ? RankBy::Goal : RankBy::AveragePrecision,
                      .selected = chosen_,
                      .threshold = aim.at};
    return prepared;
}

std::vector<ModelResult> runModels(const Prepared& prepared, const SplitPlan& plan) {
    ProgressLine line("Validating");
    return evaluate(prepared.data(), plan, prepared.entries,
                    [&](const RunEvent& event) { line.show(progressText(event.progress)); });
}

void requireNoFailure(std::span<const ModelResult> results) {
    for (const ModelResult& result : results) {
        if (!result.failure.empty()) {
            throw InputError(fmt::format("{} failed: {}", result.entry.id, result.failure));
        }
    }
}

Comparison runComparison(const Prepared& prepared) {
    auto plan =
        std::make_shared<const SplitPlan>(makePlan(prepared.data(), prepared.setup.validation));
    std::vector<ModelResult> results = runModels(prepared, *plan);
    requireNoFailure(results);
    return compare(prepared.open.data, std::move(plan), std::move(results), prepared.setup.aim);
}

const Standing& chosenStanding(const Comparison& comparison, const Setup& setup) {
    const Standing* named = comparison.find(setup.selected);
    return named != nullptr ? *named : *rank(comparison, setup.rankBy).front().standing;
}

} // namespace fraudlens
