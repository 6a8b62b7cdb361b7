#include "search/scores.hpp"

#include <algorithm>
#include <cmath>

namespace trellis {

void PackedSequences::add(Codes sequence) {
    codes.insert(codes.end(), sequence.begin(), sequence.end());
    starts.push_back(static_cast<std::uint32_t>(codes.size()));
}

void PackedSequences::add(const PagedArray& sequence) {
    codes.resize(codes.size() + sequence.size());
    sequence.read(0, std::span(codes).last(sequence.size()));
    starts.push_back(static_cast<std::uint32_t>(codes.size()));
}

Matrix<float> match_scores(const Profile& profile) {
    constexpr float impossible = -1000;  // finite, so that means and rounding need no special case
    const Alphabet& alphabet = Alphabet::standard(profile.alphabet);
    const std::vector<double> background = profile.background();
    const std::size_t length = profile.length();
    const std::size_t letters = alphabet.size();
    std::array<double, 20> expected{};
    std::ranges::transform(background, expected.begin(), [](double share) { return std::log(share); });
    // shares[a][n] is letter a's in the n-th ambiguity code, so that all their means are one short matrix product.
    constexpr std::size_t most_ambiguous = 12;
    using Means = std::array<float, most_ambiguous>;
    std::array<Means, 20> shares{};
    Means least{};
    for (std::size_t code = letters; code < alphabet.code_count(); ++code) {
        const std::span<const Symbol> members =
            alphabet.name(code) == "*" ? std::span<const Symbol>() : alphabet.members(code);
        double total = 0;
        for (const Symbol member : members) total += background[member];
        for (const Symbol member : members)
            shares.at(member).at(code - letters) = static_cast<float>(background[member] / total);
        if (members.empty()) least.at(code - letters) = impossible;
    }
    Matrix<float> scores(length, letters + most_ambiguous);
    for (std::size_t k = 0; k < length; ++k) {
        const double* const nats = profile.nats.match(k + 1).data();
        float* const row = scores[k].data();
        for (std::size_t a = 0; a < letters; ++a)
            row[a] = std::max(static_cast<float>(nats[a] - expected[a]), impossible);
        Means means = least;
        for (std::size_t a = 0; a < letters; ++a) {
            for (std::size_t n = 0; n < most_ambiguous; ++n) means[n] += shares[a][n] * row[a];
        }
        std::ranges::copy(means, row + letters);
    }
    return scores;
}

// P = 1 − exp(−exp(−λ · (x − μ)))
double gumbel_log_p(double bits, double mode, double lambda) {
    const double exponent = -lambda * (bits - mode);
    return exponent < -30 ? exponent : std::log(-std::expm1(-std::exp(exponent)));
}

// P = min(1, exp(−λ · (x − τ)))
double forward_log_p(double bits, const ScoreStatistics& statistics) {
    return std::min(0.0, -statistics.lambda * (bits - statistics.forward_offset));
}

double gumbel_threshold(double p, double mode, double lambda) { return mode - std::log(-std::log1p(-p)) / lambda; }

}  // namespace trellis
