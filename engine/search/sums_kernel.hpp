#pragma once

#include <cstddef>
#include <cstdint>

namespace trellis {

// A row is worked out in blocks of this many nodes, whatever the width of a vector, so that a band is the same on all.
inline constexpr std::size_t block_nodes = 16;

// Per vector of nodes, in this order; see LocalModel. After them come the products of 1, 2, 4 … delete extensions.
enum NodeWeight : std::uint8_t {
    entry_weight,
    exit_weight,
    insert_open,
    insert_extend,
    delete_open,
    delete_carried,
    delete_products
};

// The nodes from `first` to `end`, in one row. Both are multiples of block_nodes.
struct SumRow {
    const float* weights;
    const float* emissions;
    float* onward;   // H of the row before, and then of this one; with a block of zeros on either side
    float* inserts;  // I of this row, and then of the next
    std::size_t first;
    std::size_t end;
    float entering;
    float* block_sums;  // if given, takes H summed per block
    float* cells;       // or this takes M (backward: before its emission), then I, then D (backward: 0)
};

struct AccuracyRow {
    float* forward;   // M and I; they become posteriors
    float* backward;  // likewise; they become the best sums of posteriors that end in M and in I
    const float* insert_scales;
    float* usage;    // per node, takes the posteriors of M
    float* onward;   // the best of M, I and D in the row before, and then in this one
    float* staying;  // the same of M and I
    std::size_t first;
    std::size_t end;
    float scale;  // that turns forward · backward into a posterior
    float entering;
};

struct SumKernels {
    // Each returns what leaves the profile in this row.
    float (*forward)(const SumRow& row);
    float (*backward)(const SumRow& row);
    // Returns the best sum that ends in M.
    float (*accuracy)(const AccuracyRow& row);
};

}  // namespace trellis
