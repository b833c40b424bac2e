#include "core/learn/common/saved.h"

#include "core/base/error.h"

#include <nlohmann/json.hpp>

namespace fraudlens::saved {

void require(bool sound, std::string_view part) {
    if (!sound) {
        throw InputError("The saved model is damaged: " + std::string(part) + " is not valid.");
    }
}

double number(const nlohmann::json& value, double min, double max) {
    require(value.is_number(), "a number");
    const auto result = value.get<double>();
    require(result >= min && result <= max, "a number");
    return result;
}

std::size_t index(const nlohmann::json& value, std::size_t end) {
    require(value.is_number_integer() && value.get<std::uint64_t>() < end, "a whole number");
    return value.get<std::size_t>();
}

std::vector<double> numbers(const nlohmann::json& values, std::size_t count, double min,
                            double max) {
    const auto checked = list(values, count, count);
    std::vector<double> result;
    result.reserve(count);
    for (const nlohmann::json& value : checked) {
        result.push_back(number(value, min, max));
    }
    return result;
}

std::span<const nlohmann::json> list(const nlohmann::json& values, std::size_t min,
                                     std::size_t max) {
    require(values.is_array() && values.size() >= min && values.size() <= max, "a list");
    return values.get_ref<const nlohmann::json::array_t&>();
}

} // namespace fraudlens::saved
