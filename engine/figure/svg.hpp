#pragma once

#include <string>

#include "figure/figure.hpp"

namespace trellis {

// Users' text for an element or a quoted attribute of SVG, XML or HTML.
std::string xml_text(std::string_view text);

// In the light theme, on white.
std::string to_svg(const Figure& figure);

}  // namespace trellis
