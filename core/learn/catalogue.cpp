#include "core/learn/catalogue.h"

#include "core/base/error.h"
#include "core/learn/common/specs.h"
#include "core/learn/trees/tree_specs.h"

#include <algorithm>
#include <fmt/core.h>

namespace fraudlens {

std::span<const ModelSpec> learners() {
    static const std::vector<ModelSpec> specs = [] {
        std::vector<ModelSpec> all;
        const auto add = [&](const char* group, std::vector<ModelSpec> members) {
            for (ModelSpec& spec : members) {
                spec.group = group;
                all.push_back(std::move(spec));
            }
        };
        add("Recommended", {boostingSpec(), logisticSpec(), rulesSpec()});
        add("Classic", {cartSpec(), knnSpec(), baggingSpec(), forestSpec(), extraTreesSpec(),
                        xgboostSpec(), svmSpec(), isolationSpec()});
        add("Baselines",
            {constantSpec(), handmadeSpec(), handmadeFlatSpec(), handmadeWeightedSpec()});
        return all;
    }();
    return specs;
}

const ModelSpec& learnerSpec(std::string_view id) {
    const auto found = std::ranges::find(learners(), id, &ModelSpec::id);
    if (found == learners().end()) {
        throw InputError(fmt::format("There is no learner \"{}\".", id));
    }
    return *found;
}

} // namespace fraudlens
