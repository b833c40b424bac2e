#pragma once

// The packed arrays of a model or project file. The document holds each one's place.

#include "core/archive/json_fields.h"

#include <bit>
#include <span>
#include <string>
#include <vector>

namespace fraudlens {

static_assert(std::endian::native == std::endian::little, "Stored arrays are little-endian.");

template <class Values>
nlohmann::json storeArray(const Values& values, std::string& arrays) {
    nlohmann::json place{arrays.size(), values.size()};
    const auto bytes = std::as_bytes(std::span(values));
    arrays.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return place;
}

/// Hands out the arrays, and no more bytes in all than the file holds.
class ArrayReader {
public:
    explicit ArrayReader(std::string_view bytes) : bytes_(bytes), left_(bytes.size()) {}

    template <class Value>
    std::vector<Value> read(const nlohmann::json& place) {
        const auto offset = storedWhole<std::size_t>(place.at(0));
        const auto count = storedWhole<std::size_t>(place.at(1));
        requireSound(offset <= bytes_.size() &&
                         count <= std::min(left_, bytes_.size() - offset) / sizeof(Value),
                     "an array is cut off");
        std::vector<Value> values(count);
        left_ -= count * sizeof(Value);
        bytes_.copy(reinterpret_cast<char*>(values.data()), count * sizeof(Value), offset);
        return values;
    }

private:
    std::string_view bytes_;
    std::size_t left_;
};

} // namespace fraudlens
