#pragma once

#include <cstddef>
#include <cstdint>

namespace trellis {

// The sparse layout. A column has a slot for each state, in tiles of eight: a tile of zeros, the emitting states and
// then the silent ones. A band is a run of transitions from eight neighbouring slots to the slots of one tile, as
// chains of states give. The transitions that fit no band are strays.
struct SparseTables {
    static constexpr std::size_t tile = 8;

    struct Target {
        std::uint32_t slot;
        std::uint32_t stray_end;
    };

    std::size_t first_silent = 0;
    std::size_t width = 0;
    const std::uint32_t* band_ends = nullptr;  // per tile
    const std::uint32_t* band_sources = nullptr;
    // After an empty one, the emitting states that have strays, and then each silent state in order. The first stray
    // of a silent state is from the one before.
    const Target* targets = nullptr;
    std::size_t first_silent_target = 0;
    std::size_t target_count = 0;
    const std::uint32_t* stray_sources = nullptr;
    std::size_t first_stray_weight = 0;
    const double* weights = nullptr;    // a tile for each band, and then one for each stray
    const double* emissions = nullptr;  // `first_silent` per code
};

// A sweep from a column whose emitting states are filled, upwards or (direction −1) downwards.
struct SparseWalk {
    const std::uint16_t* codes = nullptr;
    double* columns = nullptr;
    std::ptrdiff_t direction = 1;
    std::size_t count = 0;
};

// What becomes of a value that is too small for its column's scale.
enum class Underflow : std::uint8_t { refuse, round_down, round_up };

struct SparseKernels {
    void (*sweep_max)(const SparseTables&, SparseWalk);
    // Scales every `interval`-th column, and sets the power of two that each has been scaled by in all. False if the
    // values do not fit.
    bool (*sweep_sum)(const SparseTables&, SparseWalk, std::size_t interval, Underflow, int* shifts);

    // For each stretch of slots, the sum of forward · backward / emission; `products` is a column of scratch space.
    void (*sum_products)(const double* forward, const double* backward, const double* inverse_emissions,
                         std::size_t first_silent, const std::uint32_t* ends, std::size_t count, double* products,
                         double* sums);

    // pairs[j → k] += weight · before[j] · after[k], laid out like the weights
    void (*count_pairs)(const SparseTables&, const double* before, const double* after, double weight, double* pairs);
    // sums[k] += weight · forward[k] · backward[k], for the emitting states
    void (*count_products)(std::size_t first_silent, const double* forward, const double* backward, double weight,
                           double* sums);
};

}  // namespace trellis
