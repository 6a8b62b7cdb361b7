#pragma once

// Sums run many times faster on probabilities than on logarithms. A column is scaled by a power of two, which is
// exact, to keep it inside a range where the product of a forward and a backward value is still a normal double.
// A column that cannot fit is reported, so that its block is redone in logarithms: a state is never lost to underflow.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>

#include "core/power_of_two.hpp"
#include "core/semiring.hpp"

namespace trellis::scaling {

inline constexpr int top_exponent = 480;          // of the largest value, after scaling
inline constexpr double lowest_value = 0x1p-120;  // allowed after scaling
inline constexpr double headroom_bits = 380;      // by which a value may fall before the next scaling
inline constexpr double lowest_total = 0x1p-400;  // of Σ forward · backward

inline constexpr int largest_shift = 1023;

// The power of two that takes a column's largest value to the top.
[[gnu::always_inline]] inline int shift_for(double largest) {
    constexpr int bias = 1023;
    constexpr int mantissa_bits = 52;
    return largest == 0
               ? 0
               : top_exponent + bias - static_cast<int>(__builtin_bit_cast(std::uint64_t, largest) >> mantissa_bits);
}

// Returns the power of two that the values were multiplied by, or nothing if they spread too widely.
inline std::optional<int> rescale(std::span<double> values) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, value);
    const int shift = shift_for(largest);
    if (shift > largest_shift) return std::nullopt;
    const double factor = power_of_two(shift);
    bool fits = true;
    for (double& value : values) {
        value *= factor;
        fits &= value >= lowest_value || value == 0;
    }
    return fits ? std::optional(shift) : std::nullopt;
}

// From a logarithm of at most 0. A value too small to fit stays above zero, for rescale to find.
inline double from_nats(double nats) { return nats == log_zero ? 0 : std::max(std::exp(nats), 0x1p-1000); }

inline double to_nats(double shift) { return shift * std::numbers::ln2; }

}  // namespace trellis::scaling
