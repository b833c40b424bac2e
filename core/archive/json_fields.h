#pragma once

#include "core/archive/package.h"
#include "core/base/json_optional.h"

#include <algorithm>
#include <concepts>
#include <utility>

namespace fraudlens {

/// Specialise with `names`, in the enum's order, to store it by name.
template <class Enum>
struct StoredNames;

/// Specialise with `visit(value, field)`, which calls `field(key, member)` for each member, to
/// store a struct as an object. One list then serves both writing and reading, and its keys are the
/// file format.
template <class Struct>
struct StoredFields;

/// A whole number that fits its type; JSON's own conversion would wrap or truncate.
template <std::integral Whole>
Whole storedWhole(const nlohmann::json& json) {
    requireSound(json.is_number_unsigned() && std::in_range<Whole>(json.get<std::uint64_t>()),
                 "a count is out of range");
    return json.get<Whole>();
}

template <class Value>
void readStored(const nlohmann::json& json, Value& value) {
    if constexpr (std::integral<Value> && !std::same_as<Value, bool>) {
        value = storedWhole<Value>(json);
    } else {
        value = json.get<Value>();
    }
}

template <class Value>
void readStored(const nlohmann::json& json, std::optional<Value>& value) {
    json.is_null() ? value.reset() : readStored(json, value.emplace());
}

} // namespace fraudlens

// NOLINTBEGIN(readability-identifier-naming): the library fixes these names.
template <class Enum>
    requires requires { fraudlens::StoredNames<Enum>::names; }
struct nlohmann::adl_serializer<Enum> {
    static constexpr auto names = fraudlens::StoredNames<Enum>::names;

    static void to_json(nlohmann::json& out, Enum value) {
        out = names.at(static_cast<std::size_t>(value));
    }

    static void from_json(const nlohmann::json& in, Enum& value) {
        const auto found = std::ranges::find(names, in.get<std::string>());
        fraudlens::requireSound(found != names.end(), "a name is unknown");
        value = static_cast<Enum>(found - names.begin());
    }
};

template <class Struct>
    requires requires { sizeof(fraudlens::StoredFields<Struct>); }
struct nlohmann::adl_serializer<Struct> {
    static void to_json(nlohmann::json& out, const Struct& value) {
        fraudlens::StoredFields<Struct>::visit(
            value, [&](const char* key, const auto& member) { out[key] = member; });
    }

    static void from_json(const nlohmann::json& in, Struct& value) {
        fraudlens::StoredFields<Struct>::visit(value, [&](const char* key, auto& member) {
            fraudlens::readStored(in.at(key), member);
        });
    }
};
// NOLINTEND(readability-identifier-naming)
