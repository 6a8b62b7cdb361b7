#pragma once

#include "profile/profile.hpp"

namespace trellis {

struct ProfilePair {
    double bits = 0;
    // Per column of the alignment: each profile's node, or 0 where it has a gap; and what a pair of nodes scores.
    std::vector<std::uint32_t> first;
    std::vector<std::uint32_t> second;
    std::vector<float> column_bits;
    TRELLIS_FIELDS(ProfilePair, bits, first, second, column_bits)
};

// The best local alignment of two profiles of one alphabet, by the odds that both emit the same sequence (Söding 2005).
ProfilePair align_profiles(const Profile& first, const Profile& second);

}  // namespace trellis
