#include "core/thresholds/policy_rules.h"

#include "core/base/error.h"
#include "core/features/rule_rows.h"
#include "core/table/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fraudlens {

Rulings rulingsOf(const Dataset& data, std::span<const PolicyRule> rules) {
    if (rules.size() > Rulings::mostRules) {
        throw InputError(fmt::format("A policy may have {} rules at most.", Rulings::mostRules));
    }
    std::vector<Rulings::Rule> firing;
    for (const PolicyRule& rule : rules) {
        try {
            firing.push_back({rule.action, ruleRows(data, rule.condition)});
        } catch (const InputError& error) {
            throw InputError(fmt::format("In the {} rule {}: {}", nameOf(rule.action),
                                         shortened(rule.shownName(), 80), error.what()));
        }
    }
    return Rulings(std::move(firing));
}

std::string alertCondition(std::span<const PolicyRule> rules) {
    std::vector<std::string> alerting;
    std::vector<std::string> allowing;
    for (const PolicyRule& rule : rules) {
        (rule.action == Decision::Allow ? allowing : alerting)
            .push_back("(" + rule.condition + ")");
    }
    if (alerting.empty() || allowing.empty()) {
        return fmt::to_string(fmt::join(alerting, " or "));
    }
    return fmt::format("({}) and not ({})", fmt::join(alerting, " or "),
                       fmt::join(allowing, " or "));
}

} // namespace fraudlens
