#include "core/fitting/rule_predictor.h"

#include "core/base/error.h"

#include <algorithm>

namespace fraudlens {
namespace {

class RulePredictor final : public Predictor {
public:
    explicit RulePredictor(FeatureSpec fires) : encoding_{{.feature = std::move(fires)}} {}

    [[nodiscard]] std::vector<FeatureSpec> features() const override {
        return featuresOf(encoding_);
    }

    [[nodiscard]] std::vector<double> scoreRows(const FeatureRows& rows,
                                                const std::stop_token&) const override {
        const Feature& fires = rows.features()[inputPlaces(encoding_, rows.features()).front()];
        std::vector<double> scores(rows.size());
        std::ranges::transform(rows.rows(), scores.begin(),
                               [&](Row row) { return fires.numbers[row]; });
        return scores;
    }

    [[nodiscard]] ChangedScores scoreChanged(const FeatureRows&, std::span<const FeatureChange>,
                                             const std::stop_token&) const override {
        throw InputError("A rule cannot be explained as a model can.");
    }
    [[nodiscard]] std::vector<Reasons> explain(const FeatureRows& rows,
                                               const std::stop_token&) const override {
        return std::vector<Reasons>(rows.size());
    }
    [[nodiscard]] std::vector<FittedMember> members() const override { return {}; }

    [[nodiscard]] std::optional<std::string> formula(SqlTerms& terms) const override {
        return terms.columns(encoding_).front();
    }
    [[nodiscard]] nlohmann::json save(Encodings&) const override {
        return {{"kind", "rule"}, {"feature", encoding_.front().feature}};
    }

private:
    Encoding encoding_;
};

} // namespace

PredictorPtr rulePredictor(FeatureSpec fires) {
    return std::make_shared<const RulePredictor>(std::move(fires));
}

PredictorPtr loadRulePredictor(const nlohmann::json& stored, const PredictorReader&) {
    auto fires = stored.at("feature").get<FeatureSpec>();
    requireSound(fires.kind == FeatureKind::Number, "its rule is no condition");
    return rulePredictor(std::move(fires));
}

} // namespace fraudlens
