#pragma once

#include "core/archive/package.h"
#include "core/scoring/trained_model.h"

namespace fraudlens {

inline constexpr std::string_view modelExtension = ".flmodel";

[[nodiscard]] Package packModel(const TrainedModel& model);
[[nodiscard]] TrainedModel unpackModel(const Package& package, std::string_view name);

void saveModel(const Destination& destination, const TrainedModel& model,
               const std::stop_token& stop = {});
[[nodiscard]] TrainedModel loadModel(const std::filesystem::path& path,
                                     const std::stop_token& stop = {});

} // namespace fraudlens
