#pragma once

#include "figure/figure.hpp"

namespace trellis {

// One page of outlines, so there is no font to embed.
std::string to_pdf(const Figure& figure);

}  // namespace trellis
