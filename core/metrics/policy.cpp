#include "core/metrics/policy.h"

#include <ranges>

namespace fraudlens {

Rulings::Rulings(std::vector<Rule> rules) {
    if (rules.empty()) {
        return;
    }
    const auto shared = std::make_shared<Shared>(Shared{std::move(rules)});
    for (const Decision action : {Decision::Allow, Decision::Block, Decision::Review}) {
        for (std::size_t place = 0; place < shared->rules.size(); ++place) {
            if (shared->rules[place].action == action) {
                shared->byPrecedence.push_back(place);
            }
        }
    }
    shared->ruleOfRow.assign(shared->rules.front().rows.tableRows(), none);
    for (const std::size_t place : shared->byPrecedence | std::views::reverse) {
        shared->rules[place].rows.forEach(
            [&](Row row) { shared->ruleOfRow[row] = static_cast<std::uint8_t>(place); });
    }
    shared_ = shared;
}

Ruling Rulings::without(std::size_t rule, Row row) const {
    for (const std::size_t place : shared_->byPrecedence) {
        if (place != rule && shared_->rules[place].rows.contains(row)) {
            return shared_->rules[place].action;
        }
    }
    return std::nullopt;
}

} // namespace fraudlens
