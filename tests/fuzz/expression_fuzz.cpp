#include "core/io/read_table.h"
#include "core/table/expression_hints.h"
#include "core/table/expression_text.h"
#include "core/table/expression_values.h"

#include <cstdlib>

// Any text is completed, and is read or refused with a place in it. What is read must evaluate.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace fraudlens;
    static const Table table =
        readTableText("fuzz", "a,credit limit,kind,email,t,a>b\n"
                              "1.5,100,x,a@b.de,2024-03-04 23:30:00-05:00,1\n"
                              "0,,fish and chips,,2024-03-09 08:00:00,2\n"
                              "-2,0,,é@c.fr,,3\n");
    const FilterScope scope{table};
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    std::ignore = joinedByAnd(conjunctsOf(text));
    if (completionAt(scope, text).start > size) {
        std::abort();
    }
    for (const auto parse : {parseCondition, parseValue}) {
        try {
            const Expression tree = parse(scope, text);
            std::ignore = valuesOf(scope, tree);
            std::ignore = unheldValues(scope, tree);
            std::ignore = textOf(tree) + wordsOf(tree);
        } catch (const FilterError& error) {
            if (error.start + error.length > size) {
                std::abort();
            }
        }
    }
    return 0;
}
