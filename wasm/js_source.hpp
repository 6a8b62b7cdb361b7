#pragma once

#include <emscripten/val.h>

#include "io/line_reader.hpp"

namespace trellis::wasm {

// A view of the heap, good only until the engine next runs.
inline emscripten::val view_of(std::string_view bytes) {
    return emscripten::val(
        emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

// Wraps a `ByteReader` of chunks.ts, which fills a buffer and returns a count, or a message if it fails. A JavaScript
// exception would pass through C++ without running its destructors.
inline ByteSource bytes_from(emscripten::val reader) {
    return [reader = std::move(reader)](std::span<char> buffer) {
        const emscripten::val view(
            emscripten::typed_memory_view(buffer.size(), reinterpret_cast<std::uint8_t*>(buffer.data())));
        const emscripten::val filled = reader(view);
        if (filled.isString()) throw Error(filled.as<std::string>());
        return filled.as<std::size_t>();
    };
}

}  // namespace trellis::wasm
