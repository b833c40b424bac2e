#include "core/explain/unusual.h"

#include "app/table_options.h"
#include "app/terminal.h"
#include "core/base/format.h"
#include "core/base/grid.h"
#include "core/explain/row_reasons.h"

#include <nlohmann/json.hpp>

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
    nlohmann::ordered_json json;
    Grid grid{{"Row", "Score", "Why"}};
    for (std::size_t place = 0; place < std::min(options.top, ranked.rows.size()); ++place) {
        const Row row = ranked.rows[place];
        const std::string why =
            briefReasons(explainRow(*fitted, open.data->features, row), open.data->wording);
        json["rows"].push_back({{"row", row}, {"score", ranked.scores[place]}, {"why", why}});
        grid.push_back({std::to_string(row), formatNumber(ranked.scores[place]), why});
    }
    options.json ? printJson(json) : printText(gridText(grid));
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
