#include "js_value.hpp"

namespace trellis::wasm {

void require_known_fields(const val& object, std::span<const std::string> names, const std::string& what) {
    if (is_absent(object) || object.typeOf().as<std::string>() != "object") fail("{} must be an object", what);
    for (const std::string& key :
         emscripten::vecFromJSArray<std::string>(val::global("Object").call<val>("keys", object))) {
        if (!std::ranges::contains(names, key))
            fail("{} has no option '{}'; its options are {}", what, key, join(names, ", "));
    }
}

}  // namespace trellis::wasm
