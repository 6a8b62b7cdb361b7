#pragma once

#include <cstdint>

namespace trellis {

// 2^exponent, or 0 or the largest power where that is out of range.
// Kernels use it, so it calls nothing (see kernel.hpp).
[[gnu::always_inline]] constexpr double power_of_two(int exponent) {
    const int biased = exponent < -1023 ? 0 : exponent > 1023 ? 2046 : exponent + 1023;
    return __builtin_bit_cast(double, static_cast<std::uint64_t>(biased) << 52);
}

}  // namespace trellis
