#pragma once

#include "profile/profile.hpp"

namespace trellis {

// hmmer:    Plan7, weighted rows, Dirichlet priors. A match column has a weighted share `threshold` of residues.
// textbook: Durbin et al. (1998). A column with more than `threshold` gaps is an insert; inserts emit the background.
// krogh:    Krogh (1998). A column with any gap is an insert, so there are no deletes; inserts are counted.
// rosalind: a column whose gaps reach `threshold` is an insert; the pseudocount is added to frequencies, not counts.
TRELLIS_ENUM(Convention, hmmer, textbook, krogh, rosalind)

struct BuildOptions {
    Convention convention = Convention::hmmer;
    std::optional<double> threshold;    // one half
    std::optional<double> pseudocount;  // 1 in the textbook, else 0
    bool hand = false;                  // take the match columns that the file marks
    std::string columns;                // or these: per column, x for a match and . for an insert
    std::optional<AlphabetKind> alphabet;
    std::string letters;  // an alphabet of one's own
    TRELLIS_FIELDS(BuildOptions, convention, threshold, pseudocount, hand, columns, alphabet, letters)

    double gap_threshold() const { return threshold.value_or(convention == Convention::krogh ? 0 : 0.5); }
    double added() const { return pseudocount.value_or(convention == Convention::textbook ? 1 : 0); }
    // The rule for match columns, in words.
    std::string rule() const;
};

// A profile with what it was made from.
struct BuiltProfile {
    Profile profile;
    ProfileTable counts;          // weighted, and scaled to the effective number of sequences
    std::vector<double> weights;  // per row, likewise
    std::string match_columns;
    std::vector<std::string> paths;  // per row, as counted
    TRELLIS_FIELDS(BuiltProfile, profile, counts, weights, match_columns, paths)
};

Alphabet alphabet_for(const Alignment& alignment, const BuildOptions& options);

// The rows must be aligned and in the alphabet. The profile is not calibrated.
BuiltProfile build_profile(const Alignment& alignment, const Alphabet& alphabet, const BuildOptions& options);

// The logarithms of the probabilities that counts give under a convention other than HMMER's.
ProfileTable estimate_plainly(const Profile& shape, ProfileTable counts, const BuildOptions& options);

// As phmmer's: BLOSUM62 and fixed gap probabilities.
Profile profile_of_sequence(std::string name, std::span<const std::uint8_t> protein);

}  // namespace trellis
