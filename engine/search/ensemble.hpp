#pragma once

#include "search/pass.hpp"

namespace trellis {

// Splits a region that seems to hold several domains, by sampling paths through it and clustering their domains.
// `forward` is a pass over the region that kept its cells. Returns the envelopes in order, and sets each residue's
// ln odds of coming from the composition of the states that emit it.
std::vector<Range> sample_envelopes(const LocalModel& model, Codes region, const Flanks& flanks,
                                    const LocalPass& forward, std::uint32_t seed, std::span<float> composition_nats);

// The mean of the letters' values over what a code stands for.
float mean_over_members(const Alphabet& alphabet, Symbol code, std::span<const float> per_letter);

}  // namespace trellis
