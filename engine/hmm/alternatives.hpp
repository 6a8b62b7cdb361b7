#pragma once

// Paths other than the best.

#include "hmm/paths.hpp"
#include "hmm/trellis.hpp"

namespace trellis {

inline constexpr std::size_t longest_spelt_path = 1000;

struct Alternative {
    double log_probability = 0;  // joint with the sequence
    Segments labels;
    Path states;                    // with the silent ones; only for a sequence up to longest_spelt_path
    std::uint32_t differences = 0;  // positions at which its state is not the best path's
    Range differing;                // from the first of them to the last
};

// In order, starting with the Viterbi path. Fewer if there are no more.
std::vector<Alternative> best_paths(Trellis& trellis, std::size_t count, const Progress& progress = {});

// Each drawn with its probability given the sequence.
std::vector<Alternative> sampled_paths(Trellis& trellis, std::size_t count, std::uint64_t seed,
                                       const Progress& progress = {});

}  // namespace trellis
