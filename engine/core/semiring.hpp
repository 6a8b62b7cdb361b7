#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace trellis {

inline constexpr double log_zero = -std::numeric_limits<double>::infinity();

// Log scores (nats or bits) and posteriors closer than this count as equal.
inline constexpr double tie_tolerance = 1e-9;

// A model parameter in both of the forms that recurrences use.
struct Weight {
    double probability = 0;
    double nats = log_zero;

    static Weight of(double probability) { return {probability, std::log(probability)}; }
};

// ln(e^a + e^b)
inline double log_add(double a, double b) {
    constexpr double negligible = 40;  // e^-40 is below the rounding of a double
    const double high = std::max(a, b);
    const double low = std::min(a, b);
    return high - low < negligible ? high + std::log1p(std::exp(low - high)) : high;
}

// A semiring says how a recurrence combines steps along a path (times) and alternative paths (plus).
struct LogSpace {
    static constexpr double zero = log_zero;
    static constexpr double one = 0;
    static double times(double a, double b) { return a + b; }
    static double value(Weight weight) { return weight.nats; }
};

struct RealSpace {
    static constexpr double zero = 0;
    static constexpr double one = 1;
    static double times(double a, double b) { return a * b; }
    static double value(Weight weight) { return weight.probability; }
};

struct MaxLog : LogSpace {
    static double plus(double a, double b) { return std::max(a, b); }
};

struct SumLog : LogSpace {
    static double plus(double a, double b) { return log_add(a, b); }
};

struct SumReal : RealSpace {
    static double plus(double a, double b) { return a + b; }
};

}  // namespace trellis
