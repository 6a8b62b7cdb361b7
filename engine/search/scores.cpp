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
    Matrix<float> scores(alphabet.code_count(), length);
    for (std::size_t a = 0; a < letters; ++a) {
        const double expected = std::log(background[a]);
        const double* const nats = &profile.nats.matches[letters + a];
        float* const row = scores[a].data();
        for (std::size_t k = 0; k < length; ++k)
            row[k] = std::max(static_cast<float>(nats[k * letters] - expected), impossible);
    }
    for (std::size_t code = letters; code < alphabet.code_count(); ++code) {
        float* const row = scores[code].data();
        double total = 0;
        for (const Symbol member : alphabet.members(code)) total += background[member];
        for (const Symbol member : alphabet.members(code)) {
            const auto share = static_cast<float>(background[member] / total);
            const float* const own = scores[member].data();
            for (std::size_t k = 0; k < length; ++k) row[k] += share * own[k];
        }
        if (alphabet.name(code) == "*") std::ranges::fill(scores[code], impossible);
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
