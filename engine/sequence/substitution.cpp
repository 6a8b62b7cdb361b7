#include "sequence/substitution.hpp"

#include <array>
#include <cmath>

namespace trellis {
namespace {

// clang-format off
// The lower triangle, in half bits, in the order ACDEFGHIKLMNPQRSTVWY.
constexpr std::array<int, 210> blosum62_scores = {
     4,
     0,  9,
    -2, -3,  6,
    -1, -4,  2,  5,
    -2, -2, -3, -3,  6,
     0, -3, -1, -2, -3,  6,
    -2, -3, -1,  0, -1, -2,  8,
    -1, -1, -3, -3,  0, -4, -3,  4,
    -1, -3, -1,  1, -3, -2, -1, -3,  5,
    -1, -1, -4, -3,  0, -4, -3,  2, -2,  4,
    -1, -1, -3, -2,  0, -3, -2,  1, -1,  2,  5,
    -2, -3,  1,  0, -3,  0,  1, -3,  0, -3, -2,  6,
    -1, -3, -1, -1, -4, -2, -2, -3, -1, -3, -2, -2,  7,
    -1, -3,  0,  2, -3, -2,  0, -3,  1, -2,  0,  0, -1,  5,
    -1, -3, -2,  0, -3, -2,  0, -3,  2, -2, -1,  0, -2,  1,  5,
     1, -1,  0,  0, -2,  0, -1, -2,  0, -2, -1,  1, -1,  0, -1,  4,
     0, -1, -1, -1, -2, -2, -2, -1, -1, -1, -1,  0, -1, -1, -1,  1,  5,
     0, -1, -3, -2, -1, -3, -3,  3, -2,  1,  1, -3, -2, -2, -3, -2,  0,  4,
    -3, -2, -4, -3,  1, -2, -2, -3, -3, -2, -1, -4, -4, -2, -3, -3, -2, -3, 11,
    -2, -2, -3, -2,  3, -3,  2, -1, -2, -1, -1, -2, -3, -1, -2, -2, -2, -1,  2,  7,
};

// Swiss-Prot 50.8.
constexpr std::array<double, 20> amino_acid_frequencies = {
    .0787945, .0151600, .0535222, .0668298, .0397062, .0695071, .0229198, .0590092, .0594422, .0963728,
    .0237718, .0414386, .0482904, .0395639, .0540978, .0683364, .0540687, .0673417, .0114135, .0304133};
// clang-format on

// p(a, b) = f(a) · f(b) · e^(λ · s(a, b)). Returns their sum.
double fill_joint(Matrix<double>& joint, double lambda) {
    double total = 0;
    for (std::size_t a = 0; a < joint.rows(); ++a) {
        for (std::size_t b = 0; b < joint.rows(); ++b) {
            const int score = blosum62_scores.at(std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b));
            total += joint[a][b] =
                amino_acid_frequencies.at(a) * amino_acid_frequencies.at(b) * std::exp(lambda * score);
        }
    }
    return total;
}

}  // namespace

Substitutions nucleotide_substitutions(double identity) {
    Substitutions substitutions{{4, 4, (1 - identity) / 12}, std::vector(4, 0.25)};
    for (std::size_t base = 0; base < 4; ++base) substitutions.joint[base][base] = identity / 4;
    return substitutions;
}

const Substitutions& blosum62() {
    static const Substitutions substitutions = [] {
        // λ is where the probabilities sum to 1.
        Matrix<double> joint(20, 20);
        double low = 0.1;
        for (double high = 1; high - low > 1e-15;)
            (fill_joint(joint, (low + high) / 2) < 1 ? low : high) = (low + high) / 2;
        return Substitutions{joint, {amino_acid_frequencies.begin(), amino_acid_frequencies.end()}};
    }();
    return substitutions;
}

}  // namespace trellis
