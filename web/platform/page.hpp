#pragma once

#include <emscripten/val.h>

#include <string>

#include "js_source.hpp"
#include "js_value.hpp"

namespace trellis::web {

// The `Page` of page/bridge.ts: what only the DOM can do.
emscripten::val& page();

template <class Result = void, class... Arguments>
Result call_page(const char* method, const Arguments&... arguments) {
    return page().call<Result>(method, wasm::to_js(arguments)...);
}

// Offers it as a download.
inline void save_text(const std::string& file_name, std::string_view bytes) {
    call_page("save", file_name, wasm::view_of(bytes));
}

}  // namespace trellis::web
