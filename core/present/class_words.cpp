#include "core/present/class_words.h"

#include "core/base/format.h"
#include "core/present/figures.h"
#include "core/roles/classes.h"
#include "core/table/words.h"

#include <fmt/format.h>

namespace fraudlens {

Grid classGrid(const EachClass& all) {
    Grid grid{{"Class", "Rows"}};
    for (const EachClass::OneClass& one : all.classes) {
        grid.push_back({shortened(one.label.value), formatCount(one.label.count)});
        for (const ModelResult& result : one.results) {
            grid.back().push_back(formatSpread(areaSpreads(*one.plan, result).averagePrecision));
        }
    }
    grid.push_back({"Mean", ""});
    for (std::size_t entry = 0; entry < all.entries.size(); ++entry) {
        grid.front().push_back("AP, " + entryName(all.entries[entry]));
        grid.back().push_back(fmt::format("{:.3f}", all.meanAveragePrecision(entry)));
    }
    return grid;
}

Grid takenForGrid(const EachClass& all, std::size_t entry) {
    Grid grid{{"Is ↓, taken for →"}};
    for (std::size_t place = 0; place < all.classes.size(); ++place) {
        const std::string name = shortened(all.classes[place].label.value, 16);
        grid.front().push_back(name);
        grid.push_back({name});
        for (const std::size_t count : all.takenFor[entry][place]) {
            grid.back().push_back(count == 0 ? "·" : formatCount(count));
        }
    }
    return grid;
}

std::string classSentence(const EachClass& all) {
    return "Each class against the rest, by " + all.validation + "." +
           (all.tooSmall.empty()
                ? ""
                : " Too small to validate: " + guessing::listClasses(all.tooSmall) + ".");
}

} // namespace fraudlens
