#pragma once

#include <cstddef>
#include <cstdint>

namespace trellis {

// The dense layout. A column holds only the states that can emit its symbol, in `width` slots (2, 4, or a multiple
// of 8). The step from symbol x to symbol y uses the width × width matrix at source_offset[x] + target_offset[y].
struct DenseTables {
    std::size_t width = 0;
    std::size_t used_slots = 0;
    bool single_matrix = false;
    const std::uint32_t* source_offset = nullptr;
    const std::uint32_t* target_offset = nullptr;
    const double* matrices = nullptr;
    const double* emissions = nullptr;  // `width` per code
};

// Where a sweep stands: at a position whose column is filled. It moves upwards or (direction −1) downwards.
struct DenseWalk {
    DenseTables tables;
    const std::uint16_t* codes = nullptr;
    std::ptrdiff_t direction = 1;
    double* columns = nullptr;

    void advance(std::size_t steps) {
        codes += direction * static_cast<std::ptrdiff_t>(steps);
        columns += direction * static_cast<std::ptrdiff_t>(steps * tables.width);
    }
};

// Each works on `count` positions. `columns` holds `width` values per position.
struct DenseKernels {
    static constexpr std::size_t widest_ranked = 32;

    // Each fills `count` further columns.
    void (*sweep_max)(const DenseWalk&, std::size_t count);
    void (*sweep_sum)(const DenseWalk&, std::size_t count);
    void (*sweep_two_sums)(const DenseWalk&, const DenseWalk&, std::size_t count);

    // Fills slots[0 … count − 2] from slots[count − 1]. Takes the matrices transposed. Of tied sources the first wins
    // or, if `ranks` (laid out like the matrices) are given, the lowest in rank.
    void (*trace)(const DenseTables&, const std::uint64_t* ranks, const std::uint16_t* codes, std::size_t count,
                  const double* columns, std::uint16_t* slots);

    // posterior = forward · backward / emission, normalised; takes the emissions inverted. Writes each 1 / total.
    void (*combine)(const DenseTables&, const std::uint16_t* codes, std::size_t count, const double* forward,
                    const double* backward, double* posteriors, double* inverse_totals);

    void (*best_slots)(std::size_t width, std::size_t count, const double* columns, std::uint16_t* slots);

    // pairs[j][k] += weights[i] · forward[i − 1][j] · backward[i][k], laid out like the matrices, for i from 1.
    void (*count_pairs)(const DenseTables&, const std::uint16_t* codes, std::size_t count, const double* forward,
                        const double* backward, const double* weights, double* pairs);

    // sums[codes[i]] += columns[i]
    void (*sum_by_code)(std::size_t width, const std::uint16_t* codes, std::size_t count, const double* columns,
                        double* sums);
};

}  // namespace trellis
