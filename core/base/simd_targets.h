#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fraudlens {

/// The instruction sets that this machine and this build both have, best first: "avx512", "avx2"…
[[nodiscard]] std::vector<std::string> instructionSets();

/// Makes all vector code use one of `instructionSets()`; any other name is an InputError.
/// Call it while no other thread is working.
void useInstructionSet(std::string_view name);

} // namespace fraudlens
