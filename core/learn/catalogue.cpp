#include "core/learn/catalogue.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/learn/common/specs.h"
#include "core/learn/trees/specs.h"

#include <fmt/core.h>

namespace fraudlens {

std::span<const ModelSpec> catalogue() {
    static const std::vector<ModelSpec> specs = [] {
        std::vector<ModelSpec> all;
        const auto add = [&](const char* group, std::vector<ModelSpec> members) {
            for (ModelSpec& spec : members) {
                spec.group = group;
                all.push_back(std::move(spec));
            }
        };
        add("Recommended", {blendSpec(), boostingSpec(), logisticSpec(), rulesSpec()});
        add("Classic", {cartSpec(), knnSpec(), baggingSpec(), forestSpec(), extraTreesSpec(),
                        xgboostSpec(), svmSpec(), isolationSpec()});
        add("Baselines",
            {constantSpec(), handmadeSpec(), handmadeFlatSpec(), handmadeWeightedSpec()});
        return all;
    }();
    return specs;
}

const ModelSpec& modelSpec(std::string_view id) {
    std::vector<std::string> known;
    for (const ModelSpec& spec : catalogue()) {
        if (spec.id == id) {
            return spec;
        }
        known.push_back(spec.id);
    }
    throw InputError(
        fmt::format("There is no model \"{}\". The models are {}.", id, formatList(known)));
}

} // namespace fraudlens
