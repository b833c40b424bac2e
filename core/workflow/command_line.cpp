#include "core/workflow/command_line.h"

#include "core/base/format.h"
#include "core/features/new_columns.h"
#include "core/splits/time_windows.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

std::string shellWord(std::string_view word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,:=/+";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(word);
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string_view("'\\''") : std::string_view(&letter, 1);
    }
    return quoted + "'";
}

class CommandText {
public:
    explicit CommandText(std::string start) : text_(std::move(start)) {}

    void flag(std::string_view name, bool given) {
        text_ += given ? fmt::format(" --{}", name) : "";
    }

    /// A value that starts with a dash is joined to its option, or it would be read as one.
    void option(std::string_view name, std::string_view value) {
        text_ +=
            fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shellWord(value));
    }

    template <class Value, class Spell = std::identity>
    void ifSet(std::string_view name, const std::optional<Value>& value, Spell spell = {}) {
        if (value) {
            option(name, spell(*value));
        }
    }

    /// A name with a comma in it stands alone, where it is taken whole.
    void list(std::string_view name, const std::vector<std::string>& values) {
        if (std::ranges::any_of(values,
                                [](const auto& value) { return value.find(',') != value.npos; })) {
            std::ranges::for_each(values, [&](const std::string& value) { option(name, value); });
        } else if (!values.empty()) {
            option(name, fmt::format("{}", fmt::join(values, ",")));
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

void addSource(CommandText& command, const DataChoices& source) {
    const auto byName = [](auto value) { return nameOf(value); };
    const auto orNone = [](const std::string& column) { return column.empty() ? "none" : column; };
    const auto& [path, read, roles, joins, lists, pipes, models, where] = source;
    const auto addFile = [&](std::string_view option, const SecondFile& file) {
        command.option(option, absolute(file.path).string());
        if (!file.on.empty()) {
            command.option("on", file.on);
        }
    };
    command.ifSet("sheet", read.sheet);
    std::ranges::for_each(joins, [&](const SecondFile& join) { addFile("join", join); });
    for (const SecondFile& list : lists) {
        addFile("positives-from", list);
        if (!list.where.empty()) {
            command.option("positives-where", list.where);
        }
    }
    for (const std::filesystem::path& model : models) {
        command.option("saved", absolute(model).string());
    }
    command.ifSet("separator", read.separator, separatorName);
    command.ifSet("header", read.header, [](bool header) { return header ? "yes" : "no"; });
    command.ifSet("decimal", read.decimal, byName);
    command.ifSet("date-order", read.dateOrder, byName);
    command.ifSet("encoding", read.encoding);
    for (const auto& [column, kind] : read.kinds) {
        command.option("kind", fmt::format("{}={}", column, nameOf(kind)));
    }
    command.ifSet("label", roles.label, orNone);
    command.ifSet("positive", roles.positive);
    command.ifSet("id", roles.id, orNone);
    command.ifSet("amount", roles.amount, orNone);
    command.ifSet("time", roles.time, orNone);
    command.ifSet("time-unit", roles.timeUnit, byName);
    command.ifSet("group", roles.group, orNone);
    command.ifSet("fold-column", roles.foldColumn, orNone);
    command.list("features", roles.features);
    command.list("ignore", roles.ignore);
    command.list("keep", roles.keep);
    command.flag("all-labels-in", roles.allLabelsIn);
    command.ifSet("negative", roles.negative);
    command.ifSet("unlabelled", roles.unlabelled, orNone);
    command.ifSet("label-time", roles.labelTime, orNone);
    command.ifSet("label-delay", roles.labelDelay, formatExact);
    command.ifSet("currency", roles.currency, orNone);
    if (!roles.rates.empty()) {
        command.option("rates", ratesText(roles.rates));
    }
    if (roles.entities) {
        command.list("entity",
                     roles.entities->empty() ? std::vector<std::string>{"none"} : *roles.entities);
    }
    if (!roles.windows.empty()) {
        command.option("history-windows", windowsText(roles.windows));
    }
    command.flag("no-history", roles.noHistory);
    for (const NewColumn& column : roles.newColumns) {
        command.option("column", newColumnText(column));
    }
    if (!where.empty()) {
        command.option("where", where);
    }
}

void addValidation(CommandText& command, const Validation& validation, const Dataset& data) {
    if (validation.protocol == Protocol::Folds) {
        command.option("folds", std::to_string(validation.folds));
        command.option("repeats", std::to_string(validation.repeats));
    } else if (validation.protocol == Protocol::HoldOut) {
        command.option("holdout", formatExact(validation.testShare));
    } else if (validation.protocol == Protocol::ByTime) {
        command.ifSet("by-time", validation.days, [](const WindowDays& days) {
            return fmt::format("{},{},{}", days.train, days.gap, days.test);
        });
        command.ifSet("start", validation.start, [&](double at) { return startText(data, at); });
        command.ifSet("windows", validation.windows,
                      [](int count) { return std::to_string(count); });
        command.flag("drop-known-groups", validation.dropKnownGroups);
    }
    command.flag("split-copies", validation.splitCopies &&
                                     validation.protocol != Protocol::ByTime &&
                                     validation.protocol != Protocol::GivenFolds);
    command.option("seed", std::to_string(validation.seed));
}

void addPolicy(CommandText& command, const Setup& setup) {
    const Aim& aim = setup.aim;
    const Policy stated = setup.policy.value_or(Policy());
    if (stated.lowest() != noAlertsThreshold) {
        command.option("at", formatExact(stated.lowest()));
    }
    command.option("goal", goalText(aim.goal));
    if (stated.blocksByScore()) {
        command.option("block-at", formatExact(stated.blockThreshold));
    }
    // Beside --at alone, it would choose a block threshold.
    if (!setup.policy || stated.blocksByScore()) {
        command.ifSet("block-goal", aim.blockGoal, goalText);
    }
    command.ifSet("review-cost", aim.reviewCost, formatExact);
    command.ifSet("block-cost", aim.blockCost, formatExact);
    for (const PolicyRule& rule : aim.rules) {
        command.option(fmt::format("{}-if", nameOf(rule.action)), rule.condition);
        if (!rule.name.empty()) {
            command.option("named", rule.name);
        }
    }
}

} // namespace

std::string commandLine(const DataChoices& source, const Setup& setup, const Dataset& data) {
    CommandText command(
        source.path.empty()
            ? "fraudlens simulate --out simulated.csv && fraudlens evaluate simulated.csv"
            : "fraudlens evaluate " + shellWord(absolute(source.path).string()));
    DataChoices stated = source;
    // On the command line a fold column asks for given folds, but here another method was chosen.
    if (auto& column = stated.roles.foldColumn; column &&
                                                setup.validation.protocol != Protocol::GivenFolds &&
                                                setup.validation.protocol != Protocol::Automatic) {
        if (!data.givenFolds.empty()) {
            stated.roles.ignore.push_back(*column);
        }
        column.reset();
    }
    addSource(command, stated);
    std::vector<std::string> models;
    for (const Entry& entry : tickedEntries(setup.entries)) {
        if (isRulesAlone(entry)) {
            models.emplace_back("none");
        } else if (entry.isRule()) {
            command.option("rule", entry.id);
        } else {
            models.push_back(entry.id);
        }
        if (entry.id == setup.currentPractice) {
            command.option("current", entry.id);
        }
    }
    command.list("models", models);
    addValidation(command, setup.validation, data);
    addPolicy(command, setup);
    command.option("rank-by", setup.rankBy == RankBy::Goal ? "goal" : "ap");

    command.ifSet("true-share", setup.aim.trueShare, formatExact);
    if (std::ranges::find(models, setup.selected) != models.end()) {
        command.option("choose", setup.selected);
    }
    return command.text();
}

} // namespace fraudlens
