#pragma once

#include "hmm/model.hpp"
#include "profile/profile.hpp"

namespace trellis {

// global: the whole sequence runs through the whole profile.
// glocal: the whole profile, perhaps more than once, between flanks that the background emits.
// local:  the same with any stretch of the profile, as in a search.
TRELLIS_ENUM(ProfileMode, global, glocal, local)

// A profile as an ordinary HMM, so that its matrices, explanations and training are those of any other. The states are
// I0, M1, D1, I1 and so on. With flanks, N, C and J emit the background before, after and between domains, which run
// from B to E; then the transitions depend on the sequence's length, and local exits all have weight 1, as in HMMER.
Hmm as_hmm(const Profile& profile, ProfileMode mode = ProfileMode::global, std::size_t sequence_length = 0);

// The numbers in the places of a global profile's parameters. Throws if the states are not those of one.
ProfileTable table_of(const Hmm& hmm);
Profile profile_of(const Hmm& hmm);

// ln P(x) under what a score is measured against: the background, and with flanks also a geometric length.
double null_log_probability(const Profile& profile, ProfileMode mode, std::span<const Symbol> sequence);

// Where a state of as_hmm's stands. A flanking state has no place.
struct NodePlace {
    NodeState state;
    std::size_t node;
};
std::optional<NodePlace> place_of(const HmmState& state);

}  // namespace trellis
