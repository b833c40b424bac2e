#pragma once

#include "core/scoring/kept_history.h"

#include <nlohmann/json_fwd.hpp>

namespace fraudlens {

[[nodiscard]] nlohmann::json storeHistory(const HistoryPlan& plan, const KeptHistory& kept,
                                          std::string& arrays);
/// Also fills `plan`.
[[nodiscard]] KeptHistory readHistory(const nlohmann::json& stored, std::string_view arrays,
                                      HistoryPlan& plan);

} // namespace fraudlens
