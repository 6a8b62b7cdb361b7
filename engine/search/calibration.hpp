#pragma once

#include "profile/profile.hpp"

namespace trellis {

// Scores 200 random sequences with each of the three methods, and fits where their distributions lie (Eddy 2008).
ScoreStatistics calibrate(const Profile& profile, std::uint32_t seed = 42);

}  // namespace trellis
