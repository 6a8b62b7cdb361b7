#pragma once

// The steps of building that are HMMER 3's own.

#include "profile/building.hpp"

namespace trellis {

// Henikoff and Henikoff (1994), over the marked columns or else those with fewer than half gaps. They sum to the
// number of rows.
std::vector<double> position_based_weights(const Alignment& alignment, const Alphabet& alphabet,
                                           std::string_view marked);

// A row with residues in at most half of the columns is a fragment, and the gaps at its ends are missing data.
std::string with_missing_ends(std::string row);

// An insert beside a delete becomes a match, since Plan7 has no transitions between the two.
std::string plan7_path(std::string_view row, std::string_view match_columns);

std::uint32_t alignment_checksum(const Alignment& alignment, const Alphabet& alphabet);

// The mean relative entropy per match state, in bits, down to which the counts are scaled.
double target_relative_entropy(AlphabetKind alphabet, std::size_t length);

// Scales the counts and weights, and sets the profile's probabilities from them.
void estimate_plan7(BuiltProfile& built);

}  // namespace trellis
