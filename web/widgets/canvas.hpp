#pragma once

#include <optional>

#include "figure/figure.hpp"

namespace trellis::web::ui {

// What the user did to a figure, in the figure's own coordinates.
struct FigureInput {
    std::optional<Point> hover;
    std::optional<Point> click;     // pressed and released without moving
    std::optional<Point> held;      // where the pointer is while pressed
    std::optional<Point> released;  // after a drag
    Point pressed_at;
    Point dragged;  // since the last frame
    bool dragging = false;
    Point wheel;  // only for a figure that takes it
    const Target* picked = nullptr;
    Point arrows;  // the keys pressed while it has the focus, if it takes them
};

// Each includes those before it.
enum class Takes : std::uint8_t { clicks, drags, keys, wheel };

// Paints a figure, scrolling sideways if it is wider than the column.
FigureInput figure(const std::string& name, const Figure& figure, Takes takes = Takes::clicks);

// Paints it at a place on the screen, as no item.
void paint(const Figure& figure, Point origin);

}  // namespace trellis::web::ui
