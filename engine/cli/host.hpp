#pragma once

#include <string>

#include "io/line_reader.hpp"

namespace trellis::cli {

// A file's bytes, unpacked if it is gzipped; "-" is standard input. Natively by zlib, under Node by JavaScript.
ByteSource open_file(const std::string& path);

// In zlib's format.
std::string compress(std::string_view bytes);

}  // namespace trellis::cli
