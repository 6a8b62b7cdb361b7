#include "figure/axis.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace trellis {
namespace {

std::string tick_text(double value) {
    return std::abs(value) >= 1000 && value == std::round(value) ? rounded(value, 3) : rounded(value, 8);
}

}  // namespace

double round_step(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * decade >= least * (1 - 1e-9)) return multiple * decade;
    }
    return 10 * decade;
}

std::vector<double> ticks(const Scale& scale, double pixels_apart, double least_step) {
    std::vector<double> values;
    const double step =
        round_step(std::max(least_step, (scale.high - scale.low) * pixels_apart / std::abs(scale.to - scale.from)));
    const double first = std::ceil(scale.low / step - 1e-9);
    for (int n = 0; n < 1000 && (first + n) * step <= scale.high + step * 1e-9; ++n)
        values.push_back((first + n) * step);
    return values;
}

void draw_x_axis(Figure& figure, const Scale& scale, double y, const std::string& title, double least_step) {
    figure.line({scale.from, y}, {scale.to, y}, ink::muted);
    const double widest = std::max(text_width(tick_text(std::round(scale.high)), Face::small),
                                   text_width(tick_text(std::round(scale.low)), Face::small));
    for (const double value : ticks(scale, widest + 36, least_step)) {
        const std::string text = tick_text(value);
        const double half = text_width(text, Face::small) / 2;
        figure.line({scale(value), y}, {scale(value), y + 4}, ink::muted);
        figure.text({figure.width > 0 ? std::min(scale(value), figure.width - half - 1) : scale(value), y + 14}, text,
                    Face::small, Align::centre, ink::muted);
    }
    figure.text({(scale.from + scale.to) / 2, y + 32}, fitted(title, Face::small, scale.to - scale.from), Face::small,
                Align::centre, ink::muted);
}

void draw_y_axis(Figure& figure, const Scale& scale, double x, const std::string& title, double grid_right,
                 double least_step) {
    figure.line({x, scale.from}, {x, scale.to}, ink::muted);
    double widest = 0;
    for (const double value : ticks(scale, 24, least_step)) {
        const std::string text = tick_text(value);
        widest = std::max(widest, text_width(text, Face::small));
        if (grid_right > x) figure.line({x, scale(value)}, {grid_right, scale(value)}, ink::grid);
        figure.line({x - 4, scale(value)}, {x, scale(value)}, ink::muted);
        figure.text({x - 7, scale(value)}, text, Face::small, Align::right, ink::muted);
    }
    if (!title.empty())
        figure.add(shape::Text{{std::max(8.0, x - widest - 20), (scale.from + scale.to) / 2},
                               title,
                               Face::small,
                               Align::centre,
                               ink::muted,
                               true});
}

double draw_legend(Figure& figure, Point at, double width, std::span<const std::string> names,
                   std::span<const Ink> inks) {
    constexpr double row_height = 20;
    constexpr std::size_t most = 16;
    Point next = at;
    for (std::size_t i = 0; i < std::min(names.size(), most + 1); ++i) {
        const std::string name = i == most ? "…" : fitted(names[i], Face::small, 200);
        const double needed = 17 + text_width(name, Face::small) * 1.08;
        if (next.x > at.x && next.x + needed > at.x + width) next = {at.x, next.y + row_height};
        if (i < most) figure.add(shape::Rectangle{{next.x, next.y + 4, 12, 12}, inks[i], ink::none, 2});
        figure.text({next.x + 17, next.y + 10}, name, Face::small);
        next.x += needed + 14;
    }
    return next.y + row_height - at.y;
}

}  // namespace trellis
