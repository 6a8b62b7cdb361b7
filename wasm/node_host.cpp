#include "cli/host.hpp"
#include "js_source.hpp"

namespace trellis::cli {

std::string compress(std::string_view bytes) {
    return emscripten::val::module_property("compress")(wasm::view_of(bytes)).as<std::string>();
}

ByteSource open_file(const std::string& path) {
    return wasm::bytes_from(emscripten::val::module_property("openFile")(path));
}

}  // namespace trellis::cli
