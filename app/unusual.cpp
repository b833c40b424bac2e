#include "core/explain/unusual.h"

#include "app/table_options.h"
#include "app/terminal.h"
#include "core/base/format.h"
#include "core/base/grid.h"
#include "core/explain/row_reasons.h"
#include "core/json/commands.h"

namespace fraudlens {
namespace {

struct UnusualOptions {
    TableOptions table;
    std::size_t top = 20;
    std::uint64_t seed = Validation().seed;
    bool json = false;
};

void runUnusual(const UnusualOptions& options) {
    const OpenData open = options.table.open(options.table.read());
    const auto [fitted, ranked] = findUnusual(*open.data, options.seed);
    const auto top = std::span(ranked.rows).first(std::min(options.top, ranked.rows.size()));
    const std::vector<std::string> reasons =
        briefReasons(*fitted, open.data->features, top, open.data->wording, {});
    Grid grid{{"Row", "Score", "Why"}};
    for (std::size_t place = 0; place < top.size(); ++place) {
        grid.push_back({std::to_string(ranked.table->lineOf(top[place])),
                        formatNumber(ranked.scores[place]), reasons[place]});
    }
    printText(options.json ? unusualJson(ranked, reasons) : gridText(grid));
}

} // namespace

Command unusualCommand() {
    const auto options = std::make_shared<UnusualOptions>();
    Command command{"unusual", "Rank the most unusual rows; needs no label"};
    command.add(
        {"--top", "N", "How many to list; 20 by default",
         into(options->top, [](const auto& text) { return wholeOption(text, 1, 1LL << 31); })});
    command.add(seedOption(options->seed));
    command.addFlag("--json", "Print JSON", options->json);
    options->table.addTo(command);
    command.run = [options] { runUnusual(*options); };
    return command;
}

} // namespace fraudlens
