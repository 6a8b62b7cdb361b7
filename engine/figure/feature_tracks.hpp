#pragma once

#include "figure/tracks.hpp"
#include "sequence/features.hpp"

namespace trellis {

// A track for each of the kinds that cover the most, and one for the rest. They point into `features`.
std::vector<Track> feature_tracks(const Features& features);

}  // namespace trellis
