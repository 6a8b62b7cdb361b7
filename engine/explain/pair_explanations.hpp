#pragma once

#include "core/number_scale.hpp"
#include "explain/explanation.hpp"
#include "hmm/trellis.hpp"
#include "pair/pair_trellis.hpp"

namespace trellis {

// ln of a cell of any of the four matrices.
double pair_value(PairTrellis& trellis, MatrixKind kind, PairCell cell);

// The Viterbi terms that tie for best; the first is the one taken.
std::vector<PairTrellis::Term> best_terms(PairTrellis& trellis, PairCell cell);

Explanation explain_cell(PairTrellis& trellis, MatrixKind kind, PairCell cell, NumberScale scale);

}  // namespace trellis
