#pragma once

// Described structs to and from JavaScript objects. Vectors of numbers cross as typed arrays.

#include <emscripten/val.h>

#include "api/input.hpp"

namespace trellis::wasm {

using emscripten::val;

template <class T>
val to_js(const T& value) {
    if constexpr (std::is_same_v<T, SharedText>) {
        return val(std::string(value.view()));
    } else if constexpr (Described<T>) {
        val object = val::object();
        for_each_field(value, [&](const std::string& name, const auto& field) { object.set(name, to_js(field)); });
        return object;
    } else if constexpr (DescribedEnum<T>) {
        return val(name_of(value));
    } else if constexpr (is_optional<T>) {
        return value ? to_js(*value) : val::null();
    } else if constexpr (is_vector<T>) {
        if constexpr (std::is_arithmetic_v<typename T::value_type>) {
            // The view aliases the heap, so it is copied at once.
            return val(emscripten::typed_memory_view(value.size(), value.data())).template call<val>("slice");
        } else {
            val array = val::array();
            for (const auto& item : value) array.call<void>("push", to_js(item));
            return array;
        }
    } else {
        return val(value);
    }
}

inline bool is_absent(const val& value) { return value.isUndefined() || value.isNull(); }

void require_known_fields(const val& object, std::span<const std::string> names, const std::string& what);

// Fields that are absent keep their defaults. `what` names the value in messages.
template <class T>
void from_js(const val& value, T& target, const std::string& what) {
    if constexpr (std::is_same_v<T, SharedText> || std::is_same_v<T, std::string>) {
        if (!value.isString()) fail("{} must be a string", what);
        target = value.as<std::string>();
    } else if constexpr (Described<T>) {
        require_known_fields(value, names_of<T>(), what);
        for_each_field(target, [&](const std::string& name, auto& field) {
            if (const val given = value[name]; !is_absent(given)) from_js(given, field, name);
        });
    } else if constexpr (DescribedEnum<T>) {
        std::string name;
        from_js(value, name, what);
        target = enum_named<T>(name);
    } else if constexpr (is_optional<T>) {
        from_js(value, target.emplace(), what);
    } else if constexpr (is_vector<T>) {
        if (!value["length"].isNumber()) fail("{} must be an array", what);
        target.resize(value["length"].as<std::size_t>());
        if constexpr (std::is_arithmetic_v<typename T::value_type>) {
            val(emscripten::typed_memory_view(target.size(), target.data())).call<void>("set", value);
        } else {
            for (std::size_t i = 0; i < target.size(); ++i) from_js(value[i], target[i], what);
        }
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!value.isTrue() && !value.isFalse()) fail("{} must be true or false", what);
        target = value.isTrue();
    } else {
        const std::optional<T> number = !value.isNumber()             ? std::nullopt
                                        : std::is_floating_point_v<T> ? value.as<T>()
                                                                      : fitting<T>(value.as<double>());
        if (!number) fail("{} must be {}", what, number_kind<T>());
        target = *number;
    }
}

}  // namespace trellis::wasm
