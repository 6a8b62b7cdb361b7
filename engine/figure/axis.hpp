#pragma once

#include <span>
#include <string>
#include <vector>

#include "figure/figure.hpp"

namespace trellis {

// Maps the values from `low` to `high` onto the pixels from `from` to `to`.
struct Scale {
    double low = 0;
    double high = 1;
    double from = 0;
    double to = 1;

    double operator()(double value) const { return from + (value - low) / (high - low) * (to - from); }
    double value_at(double pixel) const { return low + (pixel - from) / (to - from) * (high - low); }
};

// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least);
std::vector<double> ticks(const Scale& scale, double pixels_apart, double least_step = 0);

void draw_x_axis(Figure& figure, const Scale& scale, double y, const std::string& title, double least_step = 0);
// With grid lines across to `grid_right`, if that lies to the right of the axis.
void draw_y_axis(Figure& figure, const Scale& scale, double x, const std::string& title, double grid_right = 0,
                 double least_step = 0);

// Swatches in rows. Returns the height used.
double draw_legend(Figure& figure, Point at, double width, std::span<const std::string> names,
                   std::span<const Ink> inks);

}  // namespace trellis
