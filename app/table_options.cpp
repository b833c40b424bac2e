#include "app/table_options.h"

#include "app/second_file_options.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/features/feature_terms.h"
#include "core/features/new_columns.h"
#include "core/table/expression_hints.h"

#include <algorithm>
#include <iostream>
#include <ranges>

namespace fraudlens {

void addReadOptions(Command& command, ReadOptions& options) {
    command.startGroup("Reading (worked out from the file by default)");
    command.add({"--separator", "NAME", "comma, semicolon, tab or pipe",
                 into(options.separator, parseSeparator)});
    command.add({"--header", "yes|no", "Whether the first row names the columns",
                 into(options.header, [](const std::string& text) {
                     if (text != "yes" && text != "no") {
                         throw InputError("Write yes or no.");
                     }
                     return text == "yes";
                 })});
    command.add(
        {"--decimal", "point|comma", "The decimal mark", into(options.decimal, parseDecimalMark)});
    command.add({"--date-order", "ORDER", "day-first or month-first",
                 into(options.dateOrder, parseDateOrder)});
    command.add({"--encoding", "NAME", "Such as windows-1252", into(options.encoding)});
    command.add({"--sheet", "NAME", "A workbook's sheet", into(options.sheet)});
}

void TableOptions::addTo(Command& command) {
    command.add({"FILE", "PATH",
                 "The table: a file, a folder of like files, or - for standard input",
                 [this](const std::string& text) {
                     if (text.empty()) {
                         throw InputError("The name is empty.");
                     }
                     source_.path = text;
                 }});
    addReadOptions(command, source_.read);
    command.add({.name = "--kind",
                 .valueName = "COLUMN=KIND",
                 .help = "number, category, datetime or text",
                 .read =
                     [this](const std::string& text) {
                         const std::size_t equals = text.rfind('=');
                         if (equals == std::string::npos) {
                             throw InputError("Write COLUMN=KIND, as in zip=category.");
                         }
                         source_.read.kinds[text.substr(0, equals)] =
                             parseColumnKind(text.substr(equals + 1));
                     },
                 .repeatable = true});

    addSecondFileOptions(command, source_.joins, source_.lists);

    RoleChoices& roles = source_.roles;
    command.startGroup("Columns (guessed by default; \"none\" leaves a role empty)");
    command.add({"--label", "COLUMN", "What to predict", into(roles.label)});
    command.add(
        {"--positive", "VALUE", "The label's value that is looked for", into(roles.positive)});
    command.add({"--negative", "VALUE", "The label's value that is not; all others are",
                 into(roles.negative)});
    command.add({"--unlabelled", "VALUE", "The label's value for rows that nobody inspected",
                 into(roles.unlabelled)});
    command.add({"--id", "COLUMN", "The payment's key; its lines count once", into(roles.id)});
    command.add({"--amount", "COLUMN", "Each row's money", into(roles.amount)});
    command.add({"--currency", "COLUMN", "The amount's currency", into(roles.currency)});
    command.add({"--rates", "A=X,B=Y", "What one of each currency is worth",
                 into(roles.rates, parseRates)});
    command.add({"--time", "COLUMN", "When each row happened; or its parts, as in date,clock",
                 into(roles.time)});
    command.add({"--time-unit", "UNIT", "seconds, hours or days, for a numeric time",
                 into(roles.timeUnit, parseTimeUnit)});
    command.add(
        {"--group", "COLUMN", "The card or customer; its rows share a fold", into(roles.group)});
    command.add({"--fold-column", "COLUMN", "Names each row's test fold", into(roles.foldColumn)});
    command.addFlag("--all-labels-in", "Use the newest days even if they hold few positives",
                    roles.allLabelsIn);
    for (const auto& [name, help, list] :
         {std::tuple("--features", "Use only these as features", &roles.features),
          {"--ignore", "Leave these out", &roles.ignore},
          {"--keep", "Use these as features, whatever the findings say", &roles.keep}}) {
        command.add({.name = name,
                     .valueName = "A,B",
                     .help = help,
                     .read = [names = list](const std::string& text) { names->push_back(text); },
                     .repeatable = true});
    }

    command.add(
        {.name = "--column",
         .valueName = "NAME=FORMULA",
         .help = "A new column, such as \"used = amount / credit_limit\"",
         .read = [&roles](
                     const std::string& text) { roles.newColumns.push_back(parseNewColumn(text)); },
         .repeatable = true});

    command.add({"--where", "CONDITION", "Keep only these rows; history still comes from all",
                 into(source_.where)});

    command.startGroup("History (on by default where there is a time and an entity)");
    command.add(
        {.name = "--entity",
         .valueName = "A,B",
         .help = "The cards, merchants, devices and the like",
         .read =
             [&roles](const std::string& text) {
                 (roles.entities ? *roles.entities : roles.entities.emplace()).push_back(text);
             },
         .repeatable = true});
    command.add({"--label-delay", "DAYS",
                 "How long a label takes to be known; found from the data by default",
                 into(roles.labelDelay, [](const std::string& text) {
                     return checkedLabelDelay(numberOption(text));
                 })});
    command.add({"--label-time", "COLUMN", "When each label became known", into(roles.labelTime)});
    command.add({"--history-windows", "A,B", "How far back to look; 1h,1d,7d,30d by default",
                 into(roles.windows, parseWindows)});
    command.addFlag("--no-history", "Derive nothing from earlier rows", roles.noHistory);
}

std::shared_ptr<const Table> TableOptions::read() const {
    ProgressLine line("Reading");
    return readSource(source_, line.asShare());
}

OpenData TableOptions::open(std::shared_ptr<const Table> table,
                            std::span<const Entry> entries) const {
    DataChoices source = source_;
    for (auto* names : {&source.roles.features, &source.roles.ignore, &source.roles.keep}) {
        // A new column's name may hold a comma too.
        const auto toSplit = std::ranges::stable_partition(*names, [&](const std::string& name) {
            return name.find(',') != std::string::npos && source.roles.makesColumn(name);
        });
        const std::vector<std::string> split = splitNames({toSplit.begin(), toSplit.end()}, *table);
        names->erase(toSplit.begin(), toSplit.end());
        names->insert(names->end(), split.begin(), split.end());
    }
    if (auto& entities = source.roles.entities) {
        entities = splitNames(*entities, *table);
    }
    OpenData open = assignRoles(std::move(table), std::move(source), entries, {},
                                ProgressLine("Deriving").asShare());
    const Dataset& all = open.data->allRows();
    for (const ComputedColumn& column : all.plan.computed) {
        warnOfUnheldValues("--column " + column.name, all, column.expression);
    }
    if (open.data->whole) {
        warnOfUnheldValues("--where", all, parseCondition(scopeOf(all), open.data->where));
    }
    return open;
}

void warnOfUnheldValues(std::string_view option, const Dataset& data,
                        const Expression& expression) {
    if (const std::string unheld = unheldValues(scopeOf(data), expression); !unheld.empty()) {
        std::cerr << "Warning: " << option << ": " << unheld << '\n';
    }
}

std::vector<std::string> splitNames(const std::vector<std::string>& values, const Table& table,
                                    std::string_view prefix) {
    std::vector<std::string> names;
    for (const std::string& value : values) {
        if (value.starts_with(prefix) && table.find(value.substr(prefix.size()))) {
            names.push_back(value);
            continue;
        }
        for (const auto part : value | std::views::split(',')) {
            std::string name(part.begin(), part.end());
            name.erase(name.find_last_not_of(' ') + 1);
            name.erase(0, name.find_first_not_of(' '));
            if (!name.empty()) {
                names.push_back(std::move(name));
            }
        }
    }
    return names;
}

} // namespace fraudlens
