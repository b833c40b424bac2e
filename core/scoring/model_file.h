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

/// The model with these files in place of the lists that its rules were saved with: each of the one
/// with its name, or of the only one.
[[nodiscard]] TrainedModel withNewerLists(TrainedModel model,
                                          std::span<const std::filesystem::path> files);

} // namespace fraudlens
