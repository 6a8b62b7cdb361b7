#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace trellis {

// SplitMix64 (Steele, Lea and Flood 2014). The standard distributions differ between libraries; these do not.
class Random {
public:
    // Streams of one seed are independent, so that work can be split over threads without changing its result.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

    double uniform() {
        state_ += 0x9e3779b97f4a7c15;
        return static_cast<double>(mix(state_) >> 11) * 0x1p-53;
    }

    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(uniform() * static_cast<double>(bound)); }

    // An index drawn in proportion to its weight.
    std::size_t choose(std::span<const double> weights) {
        double total = 0;
        for (const double weight : weights) total += weight;
        double remaining = uniform() * total;
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < weights.size() && remaining >= 0; ++i) {
            if (weights[i] > 0) chosen = i;
            remaining -= weights[i];
        }
        return chosen;
    }

    template <class T>
    void shuffle(std::span<T> values) {
        for (std::size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[below(i)]);
    }

private:
    static std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    std::uint64_t state_;
};

}  // namespace trellis
