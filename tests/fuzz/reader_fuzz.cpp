#include "core/base/parallel.h"
#include "core/explore/overview.h"
#include "core/io/read_table.h"
#include "core/json/commands.h"
#include "core/present/describe.h"
#include "core/table/row_query.h"

#include <nlohmann/json.hpp>

#include <cstdlib>

namespace {

using namespace fraudlens;

void checkColumns(const Table& table) {
    for (const Column& column : table.columns) {
        const std::size_t size = column.isCoded() ? column.codes.size() : column.numbers.size();
        std::size_t missing = 0;
        for (Row row = 0; row < size; ++row) {
            missing += column.text(row).empty() ? 1 : 0;
        }
        if (size != table.rowCount || missing != column.missing) {
            std::abort();
        }
    }
}

/// Everything that opening a file does. Writing the JSON throws on text that is not UTF-8.
void openTable(std::string_view bytes) {
    // Small limits bring their own paths within reach, and keep archives from unpacking far.
    const ReadLimits limits{.rows = 5000, .columns = 60, .cellBytes = 300, .memoryBytes = 1 << 24};
    Table table;
    try {
        table = readTableText("fuzz", bytes, {}, limits);
    } catch (const AmbiguousFile& error) {
        table = readTableText("fuzz", bytes, error.ambiguity().choices.back().options, limits);
    }
    checkColumns(table);
    const Dataset data = makeDataset(std::move(table));
    static_cast<void>(describeJson(data));
    static_cast<void>(summarize(data));
    const std::string filter(bytes.substr(bytes.find_last_of('\n') + 1));
    static_cast<void>(queryRows(*data.table, {.filter = filter, .sortColumn = 0}));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    withThreads(1, [&] {
        try {
            openTable({reinterpret_cast<const char*>(bytes), size});
        } catch (const InputError&) {
            return; // A refusal is a right answer to most inputs.
        }
    });
    return 0;
}
