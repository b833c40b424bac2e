#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/rules/condition.h"

#include <string>

namespace fraudlens {

struct Rule {
    std::vector<Condition> conditions; ///< All must hold.
    /// The training rows on which it fires, whether or not another rule does.
    std::size_t alerts = 0;
    std::size_t positives = 0;

    [[nodiscard]] double precision() const { return static_cast<double>(positives) / alerts; }
    [[nodiscard]] bool fires(const Matrix& matrix, Row row) const;

    /// "V14 below -4.6 and type is TRANSFER".
    [[nodiscard]] std::string phrase(std::span<const Input> inputs) const;
};

/// Scores a row with the best training precision among the rules that fire, else 0.
class RulesModel final : public RowByRowModel {
public:
    explicit RulesModel(std::vector<Rule> rules);

    /// The most precise first. There are none when no condition does better than chance would.
    [[nodiscard]] std::span<const Rule> rules() const { return rules_; }

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override;
    [[nodiscard]] Reasons explainRow(const Matrix& matrix, Row row) const override;
    [[nodiscard]] std::optional<std::string>
    formula(std::span<const std::string> columns) const override;
    [[nodiscard]] nlohmann::json save() const override;

private:
    [[nodiscard]] const Rule* bestFiring(const Matrix& matrix, Row row) const;

    std::vector<Rule> rules_;
};

} // namespace fraudlens
