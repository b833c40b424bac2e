#pragma once
// Each turns a model file's document into one of the next version.

#include <nlohmann/json_fwd.hpp>

namespace fraudlens {

void migrateModelFromVersion1(nlohmann::json& document);
void migrateModelFromVersion2(nlohmann::json& document);

} // namespace fraudlens
