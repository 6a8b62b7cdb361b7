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

// Each works on `count` positions. `columns` holds `width` values per position.
struct DenseKernels {
    // From the given columns[0], fills `count` further columns, upwards or (direction −1) downwards.
    using Sweep = void(const DenseTables&, const std::uint16_t* codes, std::ptrdiff_t direction, std::size_t count,
                       double* columns);
    Sweep* sweep_max;
    Sweep* sweep_sum;

    // Fills slots[0 … count − 2] from slots[count − 1]. Takes the matrices transposed.
    void (*trace)(const DenseTables&, const std::uint16_t* codes, std::size_t count, const double* columns,
                  std::uint16_t* slots);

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
