#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace trellis::web {

// Defined by scripts/generate.ts.
struct FontData {
    std::string_view regular;
    std::string_view bold;
    std::string_view mono;
    std::array<std::uint16_t, 15> ranges;  // first and last characters in pairs, then 0
};

extern const FontData font_data;

}  // namespace trellis::web
