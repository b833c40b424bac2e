#include "core/base/simd_targets.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cctype>

namespace fraudlens {
namespace {

/// Asked once, because Highway reports only the chosen target after a restriction.
const std::vector<std::int64_t>& machineTargets() {
    static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}

std::string lowerCaseTarget(std::string_view name) {
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
}

} // namespace

std::vector<std::string> instructionSets() {
    std::vector<std::string> names;
    for (const std::int64_t target : machineTargets()) {
        names.push_back(target == HWY_AVX3 ? "avx512" : lowerCaseTarget(hwy::TargetName(target)));
    }
    return names;
}

void useInstructionSet(std::string_view name) {
    const std::vector<std::string> names = instructionSets();
    const auto found = std::ranges::find(names, lowerCaseTarget(name));
    if (found == names.end()) {
        throw InputError(fmt::format("This machine has no instruction set \"{}\". It has {}.", name,
                                     fmt::join(names, ", ")));
    }
    hwy::SetSupportedTargetsForTest(machineTargets()[found - names.begin()]);
}

} // namespace fraudlens
