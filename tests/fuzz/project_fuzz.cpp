#include "core/base/error.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"
#include "core/workflow/project_file.h"
#include "tests/fuzz/package_input.h"

// Whatever loads must also be shown.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace fraudlens;
    try {
        const Project project = unpackProject(packageOf(bytes, size), "fuzz", {});
        if (const auto& results = project.results) {
            const Comparison comparison =
                compare(results->data, results->plan, results->models, project.setup.aim);
            std::ignore = comparisonGrid(comparison, rank(comparison, project.setup.rankBy));
            std::ignore = curveCaption(comparison);
        }
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
