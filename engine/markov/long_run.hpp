#pragma once

// Where a chain goes in the long run. With an End state, all of this is given that it has not ended.

#include "markov/chain.hpp"

namespace trellis {

inline constexpr std::size_t max_step_contexts = 256;

// Per context of the chain's full order, the distribution of the symbol `steps` later.
Matrix<double> after_steps(const Chain& chain, std::uint64_t steps);

struct Stationary {
    std::vector<double> contexts;
    std::vector<double> symbols;
    Notes notes;  // if it depends on the start, or did not settle
};

Stationary stationary(const Chain& chain);

}  // namespace trellis
