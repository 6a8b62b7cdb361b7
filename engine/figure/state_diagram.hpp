#pragma once

#include <optional>

#include "figure/figure.hpp"
#include "hmm/model.hpp"

namespace trellis {

// Each state is a target, whose `first` is its index. A Place is a share of the figure's `plot`.
// With `roomy`, there is space to drag states about. Cards give the states' start and emission probabilities.
Figure draw_state_diagram(const Hmm& hmm, double width, std::optional<State> selected, bool roomy = false,
                          bool cards = true);

// Per state, the colour of its label; grey if it is silent.
std::vector<Ink> state_inks(const Hmm& hmm);

}  // namespace trellis
