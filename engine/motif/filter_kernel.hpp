#pragma once

#include <cstddef>
#include <cstdint>

namespace trellis {

// Adds to a window's penalty the entry of `table` that the code at `offset` from the window's start selects.
struct Lookup {
    alignas(16) std::uint8_t table[16];  // NOLINT(modernize-avoid-c-arrays): kernels use no library templates
    std::uint32_t offset;
};

struct FilterKernels {
    static constexpr std::size_t most_lookups = 10;
    static constexpr std::size_t overrun = 256;  // windows past `count` that may be read and reported

    // Lists the windows whose penalty stays below 255, and returns their number. Codes are below 16.
    std::size_t (*survivors)(const Lookup* lookups, std::size_t lookup_count, const std::uint8_t* codes,
                             std::size_t count, std::uint32_t* found);
};

}  // namespace trellis
