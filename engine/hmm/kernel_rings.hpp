#pragma once

// The semirings of core/semiring.hpp for kernels, on vectors of doubles or on single ones.

#include "core/kernel.hpp"
#include "core/semiring.hpp"

namespace trellis::rings {

struct Max {
    static constexpr double zero = log_zero;
    static TRELLIS_INLINE double plus(double a, double b) { return a < b ? b : a; }
    static TRELLIS_INLINE Vector<double> plus(Vector<double> a, Vector<double> b) { return xsimd::max(a, b); }
    static TRELLIS_INLINE auto times(auto a, auto b) { return a + b; }
};

struct Sum {
    static constexpr double zero = 0;
    static TRELLIS_INLINE auto plus(auto a, auto b) { return a + b; }
    static TRELLIS_INLINE auto times(auto a, auto b) { return a * b; }
};

}  // namespace trellis::rings
