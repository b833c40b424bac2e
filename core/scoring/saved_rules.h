#pragma once

#include "core/scoring/trained_model.h"

namespace fraudlens {

/// The feature that is 1 where a rule fires.
[[nodiscard]] FeatureSpec ruleFeature(const std::string& condition);
[[nodiscard]] bool isRuleColumn(std::string_view name);

/// Adds a rule to the plan as a computed column, and the lists that it reads to `lists`.
void addRuleColumn(FeaturePlan& plan, std::vector<ValueList>& lists, const Dataset& data,
                   const std::string& condition);

/// Those of a model's rules, on rows that it is to score.
[[nodiscard]] Rulings rulingsOf(const TrainedModel& model,
                                const std::shared_ptr<const Table>& table,
                                const std::shared_ptr<const Table>& history);

/// "Block rule: stolen cards", for a row to which a rule applies; else empty.
[[nodiscard]] std::string ruleReason(const TrainedModel& model, const Rulings& rulings, Row row,
                                     double score);

/// That, and then the model's reasons if the score is an alert by itself.
[[nodiscard]] std::string decisionReasons(const TrainedModel& model, const Rulings& rulings,
                                          Row row, double score, const std::string& ofScore);

} // namespace fraudlens
