#pragma once

// Defined by scripts/generate.ts, from the font Source Sans 3.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace trellis {

// A bold capital, scaled to fill the unit square with y downwards.
struct Glyph {
    std::string_view path;                        // as SVG: M, L, C and Z
    std::span<const float> points;                // the same in short straight pieces: x, y, x, y, …
    std::span<const std::uint16_t> contour_ends;  // in points
    std::span<const std::uint16_t> triangles;     // that fill it
};

// In thousandths of an em, with y upwards.
struct TextGlyph {
    char32_t character;
    double advance;
    std::string_view path;
};

extern const std::span<const TextGlyph> text_glyphs;
extern const std::span<const TextGlyph> bold_text_glyphs;
extern const std::array<Glyph, 26> capitals;
extern const std::array<float, 128> ascii_advances;  // in ems

}  // namespace trellis
