#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace trellis {

// 2^exponent, or 0 or the largest power where that is out of range.
constexpr double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(std::clamp(exponent + 1023, 0, 2046)) << 52);
}

}  // namespace trellis
