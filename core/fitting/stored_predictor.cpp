#include "core/fitting/stored_predictor.h"

#include "core/fitting/blend.h"
#include "core/fitting/expected_loss.h"
#include "core/fitting/found_predictor.h"
#include "core/fitting/rule_predictor.h"
#include "core/fitting/single_model.h"
#include "core/learn/common/saved.h"

#include <algorithm>
#include <map>

namespace fraudlens {
namespace {

void checkInput(const Input& input) {
    const bool coded = input.kind == InputKind::IsLevel || input.kind == InputKind::LevelValue;
    requireSound(coded == (input.feature.kind == FeatureKind::Category),
                 "an input does not fit its column");
    requireSound(input.kind == InputKind::IsLevel
                     ? input.levels.size() == 1 || input.levels.size() == 2
                     : input.levels.size() == input.levelValues.size(),
                 "an input's levels are incomplete");
}

} // namespace

Encodings::Encodings(const nlohmann::json& stored, const HistoryPlan& history,
                     const Wording& wording)
    : history_(history), wording_(wording) {
    for (const nlohmann::json& inputs : stored) {
        const auto encoding = std::make_shared<Encoding>(inputs.get<Encoding>());
        requireSound(!encoding->empty(), "it has no inputs");
        for (Input& input : *encoding) {
            checkInput(input);
            restore(input.feature);
        }
        all_.push_back(encoding);
    }
}

void Encodings::restore(FeatureSpec& feature) const {
    restoreMeasure(feature, history_, wording_);
}

std::size_t Encodings::add(const std::shared_ptr<const Encoding>& encoding) {
    const auto number = static_cast<std::size_t>(std::ranges::find(all_, encoding) - all_.begin());
    if (number == all_.size()) {
        all_.push_back(encoding);
    }
    return number;
}

std::shared_ptr<const Encoding> Encodings::at(const nlohmann::json& number) const {
    return all_[saved::index(number, all_.size())];
}

nlohmann::json Encodings::save() const {
    auto stored = nlohmann::json::array();
    for (const auto& encoding : all_) {
        stored.push_back(*encoding);
    }
    return stored;
}

PredictorPtr PredictorReader::load(const nlohmann::json& stored) const {
    constexpr std::size_t deepest = 8;
    using Loader = PredictorPtr (*)(const nlohmann::json&, const PredictorReader&);
    static const std::map<std::string, Loader> loaders{{"model", loadSingleModel},
                                                       {"blend", loadBlend},
                                                       {"found", loadAfterFound},
                                                       {"rule", loadRulePredictor},
                                                       {"expected-loss", loadExpectedLoss}};
    const auto loader = loaders.find(stored.at("kind").get<std::string>());
    requireSound(loader != loaders.end() && depth < deepest, "a part of it is of an unknown kind");
    return loader->second(stored, {encodings, depth + 1});
}

} // namespace fraudlens
