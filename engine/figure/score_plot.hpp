#pragma once

#include "figure/plot.hpp"
#include "motif/motif.hpp"

namespace trellis {

// The scores of background words, and of words drawn from the motif itself.
Plot score_plot(const FrequencyMatrix& frequencies, const ScoreMatrix& scores, const Background& background);

}  // namespace trellis
