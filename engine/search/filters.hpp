#pragma once

#include "core/simd.hpp"
#include "search/filters_kernel.hpp"
#include "search/scores.hpp"

namespace trellis {

// A filter finds the one best local alignment. Its score in bits is that alignment's own, less the cost of entering
// the profile, less what this gives for a sequence's length.
struct LengthCost {
    explicit LengthCost(std::size_t length);
    float bits;
    float rounded_bits;  // as HMMER's ungapped filter has it
    float restart_bits;  // of going on to a second alignment, apart from its entry
};

// HMMER's first filter, with its rounding to thirds of a bit, so that the same sequences pass.
class UngappedFilter {
public:
    static constexpr double per_bit = 3;

    explicit UngappedFilter(const Matrix<float>& match_scores, Isa isa = best_isa());

    // From the probabilities of a binary file, node by node, without a logarithm. Ambiguity codes match nothing.
    UngappedFilter(const Profile& header, std::span<const float> match_chances, Isa isa = best_isa());

    // Sets a score for each sequence from `first` on. It is at most 255.
    void score(const PackedSequences& sequences, std::size_t first, std::span<std::uint8_t> scores);
    double entry_bits() const { return entry_bits_; }

private:
    UngappedFilter(std::size_t length, std::size_t codes, Isa isa);
    // A node's score is `stride` bytes after the one before.
    void set_scores(std::size_t code, const std::int8_t* scores, std::size_t stride);

    ProfileFilterKernels kernels_;
    std::size_t length_;
    std::size_t lanes_;
    AlignedVector<std::int8_t> table_;
    std::vector<UngappedBlock> blocks_;
    std::vector<std::int8_t> scratch_;
    double entry_bits_;
};

// Viterbi in sixths of a bit, with every node entered at the mean cost.
class GappedFilter {
public:
    static constexpr double per_bit = 6;
    static constexpr std::uint8_t saturated = 255;

    GappedFilter(const Profile& profile, const Matrix<float>& match_scores, Isa isa = best_isa());

    std::vector<std::uint8_t> score(const PackedSequences& sequences, std::span<const std::uint32_t> chosen);
    double entry_bits() const { return entry_bits_; }

private:
    ProfileFilterKernels kernels_;
    std::size_t vectors_;
    std::size_t steps_ = 0;
    AlignedVector<std::int8_t> scores_;
    AlignedVector<std::int8_t> costs_;
    AlignedVector<std::int8_t> lane_costs_;
    AlignedVector<std::int8_t> scratch_;
    double entry_bits_;
};

// What a sequence scores, in bits, just by having stretches with the profile's composition.
double composition_bits(const Profile& profile, std::span<const double> composition_odds, Codes sequence);
// Per code: the profile's frequency over the background's.
std::vector<double> composition_odds(const Profile& profile);

}  // namespace trellis
