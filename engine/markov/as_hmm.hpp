#pragma once

#include "hmm/model.hpp"
#include "markov/chain.hpp"

namespace trellis {

// A chain of order 0 or 1 as states that each emit their own symbol, for drawing.
Hmm as_hmm(const Chain& chain);

// An HMM that follows one chain and now and then switches to the other, so that their stretches have the given mean
// lengths. It has a state per chain and context; the first symbol after a switch is any, with equal chances.
Hmm joined(const Chain& first, const Chain& second, double first_length, double second_length);

}  // namespace trellis
