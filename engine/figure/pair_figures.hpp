#pragma once

#include <optional>

#include "figure/figure.hpp"
#include "pair/matrices.hpp"

namespace trellis {

struct PairAlignment {
    std::string first;  // with gaps
    std::string second;
    std::uint32_t first_start = 1;
    std::uint32_t second_start = 1;
    std::vector<float> confidence;  // per column
    double expected_pairs = 0;      // that are rightly aligned
    double log_probability = 0;     // −∞ where a gap in one sequence meets a gap in the other
    double bits = 0;
    double posterior = 0;
    TRELLIS_FIELDS(PairAlignment, first, second, first_start, second_start, confidence, expected_pairs, log_probability,
                   bits, posterior)

    std::vector<PairCell> cells() const;
};

// The highest posterior of the pairs in each square of `bin` by `bin` letters, row by row.
struct HeatMap {
    std::uint32_t bin = 1;
    std::uint32_t columns = 0;
    std::vector<float> values;
    TRELLIS_FIELDS(HeatMap, bin, columns, values)
};

struct SequenceAxis {
    std::string name;
    std::uint32_t length = 0;
};

// The figure's plot spans both sequences, the first downwards.
Figure draw_heat_map(const HeatMap& map, const SequenceAxis& first, const SequenceAxis& second,
                     const PairAlignment& drawn, std::optional<PairCell> selected, double width);

// Columns `shown`, in rows that fit the width. Each column is a target, whose `first` is its index.
Figure draw_alignment(const PairAlignment& alignment, const SequenceAxis& first, const SequenceAxis& second,
                      std::pair<std::size_t, std::size_t> shown, std::optional<PairCell> selected, double width);

}  // namespace trellis
