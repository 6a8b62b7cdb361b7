#pragma once

#include "core/random.hpp"
#include "profile/profile.hpp"

namespace trellis {

// A path from Begin to End with its letters (see as_path).
std::string sample_path(const Profile& profile, Random& random);

}  // namespace trellis
