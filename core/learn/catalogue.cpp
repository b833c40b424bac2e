#include "core/learn/catalogue.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/learn/common/specs.h"
#include "core/learn/trees/specs.h"

#include <fmt/core.h>

namespace fraudlens {

std::span<const ModelSpec> catalogue() {
    static const std::vector<ModelSpec> specs{
        constantSpec(), handmadeSpec(),  handmadeFlatSpec(), handmadeWeightedSpec(),
        logisticSpec(), svmSpec(),       cartSpec(),         knnSpec(),
        baggingSpec(),  forestSpec(),    extraTreesSpec(),   xgboostSpec(),
        rulesSpec(),    isolationSpec(),
    };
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
