#include "cli/host.hpp"
#include "js_source.hpp"

namespace trellis::cli {

ByteSource open_file(const std::string& path) {
    return wasm::bytes_from(emscripten::val::module_property("openFile")(path));
}

}  // namespace trellis::cli
