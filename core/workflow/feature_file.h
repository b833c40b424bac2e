#pragma once

#include "core/base/posix/output_file.h"
#include "core/workflow/open_data.h"

namespace fraudlens {

/// The features that are no column of the table.
[[nodiscard]] std::vector<Feature> derivedFeatures(const Dataset& data);

/// Writes the file's rows again, in order and as they are, with the columns of any second file and
/// the derived features added.
void writeFeatureFile(const OpenData& open, Destination destination, const Progress& progress = {},
                      const std::stop_token& stop = {});

} // namespace fraudlens
