#include "app/run_options.h"

#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/evaluation/run.h"
#include "core/fitting/given_scores.h"
#include "core/splits/time_windows.h"
#include "core/table/spelling.h"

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

Entry rulesAlone(const Aim& aim) {
    std::optional<Entry> entry = rulesAloneEntry(aim.rules);
    if (!entry) {
        throw InputError("With no model, a policy needs --block-if or --review-if.");
    }
    entry->id = "none";
    return *entry;
}

} // namespace

void RunOptions::addTo(Command& command, Models models) {
    count_ = models;
    const bool many = models == Models::Many;
    command.add({.name = many ? "--models" : "--model",
                 .valueName = many ? "A,B" : "ID",
                 .help = "Such as forest:trees=300:balance=smote; a rule; or none, for the "
                         "policy's rules alone",
                 .read = [this](const std::string& text) { models_.push_back(text); },

                 .repeatable = many});
    if (many) {
        command.add({.name = "--rule",
                     .valueName = "TEXT",
                     .help = "Compare a rule, such as \"amount > 220 or channel = web\"",
                     .read = [this](const std::string& text) { rules_.push_back(text); },
                     .repeatable = true});
        command.add({.name = "--rule-name",
                     .valueName = "NAME",
                     .help = "What to call a rule; the first name is the first rule's, and so on",
                     .read = [this](const std::string& name) { ruleNames_.push_back(name); },
                     .repeatable = true});
        command.add({.name = "--saved",
                     .valueName = "MODEL",
                     .help = "Compare a saved model, on the rows after its training",
                     .read = [this](const std::string& path) { table.addSavedModel(path); },
                     .repeatable = true});
        command.add({"--current", "ID", "The rule or column=NAME that is current practice",
                     into(current_)});
        command.add({"--choose", "ID", "The model whose threshold is shown; the best by default",
                     into(chosen_)});
        command.add({"--rank-by", "ap|goal",
                     "What ranks the models; --goal if it is given, else AP",
                     into(rankBy_, [](const std::string& text) {
                         return parseSpelling<RankBy>(std::array<std::string_view, 2>{"ap", "goal"},
                                                      text, "ranking");
                     })});
    }
    command.add({"--balance", "KIND", "none, weights, undersample, smote or smote-enn",
                 into(balance_, parseBalance)});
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
    add(ByTime, {"--windows", "N", "How many windows", into(validation_.windows, count)});
    add(ByTime, {"--drop-known-groups", "", "Leave out cards already known to have a positive",
                 [this](const std::string&) { validation_.dropKnownGroups = true; }});
}

std::vector<Entry> RunOptions::parseEntries(const Table& read) const {
    if (models_.empty() && count_ == Models::Many) {
        return usualEntries(read, balance_);
    }
    if (models_.empty() && aim.aim().rules.empty()) {
        throw InputError("--model is required, unless rules decide alone.");
    }
    // A rule may hold commas.
    const bool isOneRule = count_ == Models::One && !models_.empty() &&
                           models_.front().find(" in ") != std::string::npos;
    const std::vector<std::string> texts = models_.empty() ? std::vector<std::string>{"none"}
                                           : isOneRule     ? models_
                                                           : splitNames(models_, read, "column=");
    if (texts.empty() || (count_ == Models::One && texts.size() > 1)) {
        throw InputError(count_ == Models::One ? "--model takes one model."
                                               : "--models names no model.");
    }
    std::vector<Entry> entries;
    for (const std::string& text : texts) {
        const Entry& entry = entries.emplace_back(text == "none" ? rulesAlone(aim.aim())
                                                                 : parseEntry(text, balance_));
        if (std::ranges::count(entries, entry.id, &Entry::id) > 1) {
            throw InputError(fmt::format("--models names {} twice.", entry.id));
        }
    }
    for (const std::string& column : subjectsOf(entries, scoreColumnSpec())) {
        std::ignore = read.require(column);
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
    for (const std::filesystem::path& model : table.savedModels()) {
        const Entry entry = scoreColumnEntry(savedScoresName(model));
        if (std::ranges::count(prepared.entries, entry) == 0) {
            prepared.entries.push_back(entry);
        }
    }
    prepared.open = table.open(std::move(read), prepared.entries);
    if (ruleNames_.size() > rules_.size()) {
        throw InputError("--rule-name is given more often than --rule.");
    }
    for (std::size_t place = 0; place < rules_.size(); ++place) {
        prepared.entries.emplace_back(ruleEntry(rules_[place])).name =
            place < ruleNames_.size() ? ruleNames_[place] : "";
    }
    if (!current_.empty() && !current_.starts_with("column=") &&
        std::ranges::count(prepared.entries, current_, &Entry::id) == 0) {
        prepared.entries.push_back(ruleEntry(current_));
    }
    aim.check(prepared.data(), rankBy_.has_value());
    for (const std::string& rule : subjectsOf(prepared.entries, ruleSpec())) {
        checkRuleOption("--rule", prepared.data(), rule);
    }
    if (!current_.empty() && std::ranges::count(prepared.entries, current_, &Entry::id) == 0) {
        throw InputError("--current names " + current_ + ", which is not among --models.");
    }
    if (needsLabels) {
        requireLabels(prepared.open.table(), prepared.open.roles);
    }
    Setup& setup = prepared.setup;
    setup = {.validation = settledValidation(prepared.data()),
             .entries = catalogueWith(prepared.entries),
             .aim = aim.aim(),
             .policy = aim.stated(),
             .currentPractice = current_};
    setup.rankBy = rankBy_.value_or(aim.statesGoal() ? RankBy::Goal : RankBy::AveragePrecision);
    for (const Entry& entry : prepared.entries) {
        if (entry.id == chosen_ ||
            (setup.selected.empty() && entry.id.starts_with(chosen_ + ":balance=") &&
             balance_ != Balance::None)) {
            setup.selected = entry.id;
        }
        if (models_.empty() && entry.spec().learns && entry.balance != balance_) {
            prepared.notes +=
                fmt::format("{} cannot use this balancing, and runs without it.\n", entry.id);
        }
    }
    if (!chosen_.empty() && setup.selected.empty()) {
        throw InputError(fmt::format("--choose names {}, which is not among --models.", chosen_));
    }
    return prepared;
}

RunListener showingProgress(ProgressLine& line) {
    return [&line](const RunEvent& event) { line.show(progressText(event.progress)); };
}

} // namespace fraudlens
