#pragma once

#include <cstddef>
#include <cstdint>

namespace trellis {

// One row of a pair HMM with short and long gaps, for one sequence against a different one in each lane. Every array
// has a vector per column. As in a profile search, each step into M has weight 1, and so backward is forward run the
// other way.
struct PairRow {
    const float* emissions;
    const float* edges;  // backward: 1 in the column of a lane's last letter
    float* running;      // H, and the short and long gaps that reach the next row
    float* kept;         // backward sets M before its emission here, and forward reads it
    std::size_t columns;
    const float* entering;  // per lane: the weight of beginning at this row's edge
    float gaps[4];          // NOLINT(modernize-avoid-c-arrays): to open and extend a short gap, and a long one
};

struct LanePosterior {
    std::uint16_t column;
    std::uint16_t lane;
    float probability;
};

struct PairKernels {
    void (*backward)(const PairRow& row);
    // Lists the cells where M · kept · scale is at least `least`, and returns their number.
    std::size_t (*forward)(const PairRow& row, const float* scale, float least, LanePosterior* found);
    // Divides each lane of `running` by a power of two that brings its largest to about 1, and sets that power.
    void (*rescale)(float* running, std::size_t columns, float* powers);
};

}  // namespace trellis
