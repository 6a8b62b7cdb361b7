#pragma once

#include <string>

#include "figure/figure.hpp"

namespace trellis {

// In the light theme, on white.
std::string to_svg(const Figure& figure);

}  // namespace trellis
