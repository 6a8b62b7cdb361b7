#pragma once

#include "core/number_scale.hpp"
#include "explain/explanation.hpp"
#include "hmm/paths.hpp"
#include "hmm/trellis.hpp"

namespace trellis {

// The terminal in the last column explains the pass's total.
Explanation explain_cell(Trellis& trellis, MatrixKind kind, std::size_t column, State state, NumberScale scale);

// Every state's posterior at a position, counted from 1, and what each decoder says there.
Explanation explain_position(Trellis& trellis, std::size_t column);

// A whole path's probability, factor by factor.
Explanation explain_path(const CompiledHmm& hmm, std::span<const Symbol> sequence, std::span<const State> path);

}  // namespace trellis
