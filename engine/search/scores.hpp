#pragma once

#include "core/matrix.hpp"
#include "profile/profile.hpp"

namespace trellis {

using Codes = std::span<const std::uint8_t>;

// Sequences end to end, as the filters read them.
struct PackedSequences {
    std::vector<std::uint8_t> codes;
    std::vector<std::uint32_t> starts = {0};

    std::size_t size() const { return starts.size() - 1; }
    Codes operator[](std::size_t index) const {
        return Codes(codes).subspan(starts[index], starts[index + 1] - starts[index]);
    }
    void add(Codes sequence);
    void add(const PagedArray& sequence);
};

// [node − 1][code]: ln(e / f). An ambiguity code has the mean of its members' scores, weighted by the background, and a
// stop codon matches nothing. Rows are padded to 16 or 32 codes.
Matrix<float> match_scores(const Profile& profile);

// ln of the chance that a random sequence scores as much.
double gumbel_log_p(double bits, double mode, double lambda);
double forward_log_p(double bits, const ScoreStatistics& statistics);
// The score at which gumbel_log_p is ln p.
double gumbel_threshold(double p, double mode, double lambda);

}  // namespace trellis
