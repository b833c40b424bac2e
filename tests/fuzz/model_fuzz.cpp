#include "core/base/error.h"
#include "core/scoring/model_file.h"
#include "core/scoring/score_file.h"
#include "tests/fuzz/package_input.h"

// Whatever loads must also score and explain.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace fraudlens;
    try {
        const TrainedModel model = unpackModel(packageOf(bytes, size), "fuzz");
        std::ignore = modelSentence(model);
        std::ignore = promiseGrid(model, nullptr);
        std::ignore = reasonSentence(
            scoreCells(model, std::vector<std::string>(model.columns.size())), model.wording);
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
