#include <emscripten/bind.h>

#include "api/operations.hpp"
#include "bindings.hpp"

EMSCRIPTEN_BINDINGS(library) { trellis::wasm::expose<trellis::LibraryOperations>(); }
