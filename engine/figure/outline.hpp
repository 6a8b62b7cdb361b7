#pragma once

#include "figure/figure.hpp"

namespace trellis {

// A figure reduced to filled contours, text and lines included, for formats that should need no font.
struct Outline {
    // With controls, a cubic Bézier curve; without, a straight line.
    struct Piece {
        Point to;
        bool starts_contour = false;
        std::optional<std::array<Point, 2>> controls;
    };

    std::vector<Piece> pieces;  // filled by the non-zero rule
    Ink ink;
};

std::vector<Outline> outlines_of(const Figure& figure);

}  // namespace trellis
