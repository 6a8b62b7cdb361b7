#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace trellis {

// A colour for light paper and one for dark, as 0xRRGGBB.
struct Ink {
    std::uint32_t light = 0;
    std::uint32_t dark = 0;
    float opacity = 1;

    constexpr Ink faded(float share) const { return {light, dark, opacity * share}; }
    bool operator==(const Ink&) const = default;
};

namespace ink {

inline constexpr Ink none{0, 0, 0};
inline constexpr Ink paper{0xFFFFFF, 0x171B22};
inline constexpr Ink panel{0xF4F6F9, 0x1F242D};
inline constexpr Ink text{0x1B2430, 0xE7EBF1};
inline constexpr Ink muted{0x566173, 0xA1ACBD};
inline constexpr Ink grid{0xDDE2E9, 0x333B48};
inline constexpr Ink accent{0x0B62B0, 0x6DB3F5};
inline constexpr Ink source{0xB45F00, 0xF0B050};  // what the selection was computed from
inline constexpr Ink danger{0xB42318, 0xFF8E82};
inline constexpr Ink background{0xB9C3D0, 0x566173};

// Okabe and Ito's palette, which survives colour blindness.
inline constexpr std::array<Ink, 7> series = {{{0x0072B2, 0x4FA8E8},
                                               {0xE69F00, 0xF0B030},
                                               {0x009E73, 0x2FC79B},
                                               {0xCC79A7, 0xDD93BC},
                                               {0x56B4E9, 0x9AD4F5},
                                               {0xD55E00, 0xF07F35},
                                               {0xB8A800, 0xF0E442}}};

}  // namespace ink

// One per label. "background" and "gap" are greys, so that what is looked for stands out.
inline std::vector<Ink> label_inks(std::span<const std::string> labels) {
    std::vector<Ink> inks;
    std::size_t used = 0;
    for (const std::string& label : labels) {
        inks.push_back(label == "background" ? ink::background
                       : label == "gap"      ? ink::text.faded(0.12F)
                                             : ink::series[used++ % ink::series.size()]);
    }
    return inks;
}

}  // namespace trellis
