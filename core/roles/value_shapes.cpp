#include "core/roles/value_shapes.h"

#include <algorithm>

namespace fraudlens::guessing {
namespace {

/// Of an even sample of the values.
template <class Test>
double shareOfLevels(const Column& column, const Test& passes) {
    constexpr std::size_t sampled = 500;
    double tried = 0;
    double passed = 0;
    for (std::size_t level = 0; level < column.levels.size();
         level += column.levels.size() / sampled + 1) {
        ++tried;
        passed += passes(column.levels[level]) ? 1 : 0;
    }
    return tried > 0 ? passed / tried : 0;
}

} // namespace

bool holdsAddresses(const Column& column) {
    return shareOfLevels(column, [](const std::string& level) {
               return level.find('@') != std::string::npos && level.find(' ') == std::string::npos;
           }) > 0.5;
}

bool holdsPhrases(const Column& column) {
    return shareOfLevels(column, [](const std::string& level) {
               return level.find(' ') != std::string::npos;
           }) > 0.25;
}

} // namespace fraudlens::guessing
