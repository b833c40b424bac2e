#pragma once

#include "core/base/row_set.h"
#include "core/metrics/confusion.h"

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace fraudlens {

/// In the order of `Decision`.
inline constexpr std::array<std::string_view, 3> decisionNames{"allow", "review", "block"};

[[nodiscard]] constexpr std::string_view nameOf(Decision decision) {
    return decisionNames.at(static_cast<std::size_t>(decision));
}

/// What a policy's rules say of a row, if any applies.
using Ruling = std::optional<Decision>;

/// Turns a row's score and its ruling into a decision. The simplest policy is one threshold.
struct Policy {
    double threshold = noAlertsThreshold;
    double blockThreshold = noAlertsThreshold;

    /// The first that applies: an allow rule, a block rule, the block threshold, a review rule, the
    /// review threshold.
    [[nodiscard]] constexpr Decision decide(double score, Ruling ruling) const {
        if (ruling && *ruling != Decision::Review) {
            return *ruling;
        }
        if (isAlert(score, blockThreshold)) {
            return Decision::Block;
        }
        return ruling || isAlert(score, threshold) ? Decision::Review : Decision::Allow;
    }
    [[nodiscard]] constexpr bool blocksByScore() const {
        return blockThreshold != noAlertsThreshold;
    }
    /// From which a score is an alert.
    [[nodiscard]] constexpr double lowest() const { return std::min(threshold, blockThreshold); }

    bool operator==(const Policy&) const = default;
};

/// Which rule applies to each row of a table. Copies share their rows.
class Rulings {
public:
    struct Rule {
        Decision action = Decision::Review;
        RowSet rows; ///< On which it fires.
    };

    static constexpr std::size_t mostRules = 250;

    Rulings() = default;
    explicit Rulings(std::vector<Rule> rules);

    [[nodiscard]] bool empty() const { return !shared_; }
    [[nodiscard]] std::span<const Rule> rules() const {
        return shared_ ? shared_->rules : std::span<const Rule>();
    }
    /// The place of the first that applies.
    [[nodiscard]] std::optional<std::size_t> ruleOf(Row row) const {
        return shared_ && shared_->ruleOfRow[row] != none
                   ? std::optional<std::size_t>(shared_->ruleOfRow[row])
                   : std::nullopt;
    }
    [[nodiscard]] Ruling of(Row row) const {
        const std::optional<std::size_t> rule = ruleOf(row);
        return rule ? Ruling(shared_->rules[*rule].action) : std::nullopt;
    }
    /// The same if the rule at this place were gone.
    [[nodiscard]] Ruling without(std::size_t rule, Row row) const;

private:
    struct Shared {
        std::vector<Rule> rules;
        std::vector<std::size_t> byPrecedence;
        std::vector<std::uint8_t> ruleOfRow;
    };

    static constexpr std::uint8_t none = 255;

    std::shared_ptr<const Shared> shared_;
};

} // namespace fraudlens
