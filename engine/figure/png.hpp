#pragma once

#include <functional>

#include "figure/figure.hpp"

namespace trellis {

// Packs bytes in zlib's format. The host has a library for that.
using Compressor = std::function<std::string(std::string_view)>;

inline constexpr double default_dpi = 400;

// On white. A figure is 96 pixels to the inch; one that would take over 100 million pixels gets fewer dots.
std::string to_png(const Figure& figure, double dpi, const Compressor& compress);

}  // namespace trellis
