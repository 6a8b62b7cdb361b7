#pragma once

#include "core/random.hpp"
#include "profile/profile.hpp"

namespace trellis {

class ProfileSampler {
public:
    explicit ProfileSampler(const Profile& profile);

    // From Begin to End, with its letters (see as_path).
    std::string path(Random& random) const;

private:
    std::string name_;
    ProfileTable chances_;
};

}  // namespace trellis
