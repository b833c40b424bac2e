#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

/// Checked reading of a saved model. Anything unexpected throws.
namespace fraudlens::saved {

inline constexpr double anyFinite = std::numeric_limits<double>::max();

/// Throws an InputError that names `part` unless `sound`.
void require(bool sound, std::string_view part);

[[nodiscard]] double number(const nlohmann::json& value, double min = -anyFinite,
                            double max = anyFinite);

/// A whole number in [0, end).
[[nodiscard]] std::size_t index(const nlohmann::json& value, std::size_t end);

/// An array of exactly `count` numbers.
[[nodiscard]] std::vector<double> numbers(const nlohmann::json& values, std::size_t count,
                                          double min = -anyFinite, double max = anyFinite);

/// The items of an array whose length is in [min, max].
[[nodiscard]] std::span<const nlohmann::json> list(const nlohmann::json& values, std::size_t min,
                                                   std::size_t max);

} // namespace fraudlens::saved
