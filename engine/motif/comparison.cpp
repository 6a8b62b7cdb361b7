#include "motif/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace trellis {
namespace {

// Every position's frequencies have the same mean, so it can be taken off once.
Matrix<double> centred(const Motif& motif) {
    Matrix<double> values = estimate(motif, {0, uniform_background(motif.alphabet())}).probabilities;
    for (double& value : values.cells()) value -= 1 / static_cast<double>(values.columns());
    return values;
}

}  // namespace

Likeness compare(const Motif& query, const Motif& target) {
    const Matrix<double> own = centred(query);
    const auto own_width = static_cast<int>(query.width());
    const auto other_width = static_cast<int>(target.width());
    Likeness best{.similarity = -2};
    for (const bool minus : {false, true}) {
        if (minus && !target.alphabet().is_nucleic()) break;
        const Matrix<double> other = centred(minus ? reverse_complement(target) : target);
        for (int offset = 1 - own_width; offset < other_width; ++offset) {
            const int first = std::max(0, -offset);
            const int overlap = std::min(own_width, other_width - offset) - first;
            const double* a = own[static_cast<std::size_t>(first)].data();
            const double* b = other[static_cast<std::size_t>(std::max(0, offset))].data();
            std::array<double, 3> sums{};
            for (std::size_t i = 0; i < static_cast<std::size_t>(overlap) * own.columns(); ++i)
                sums = {sums[0] + a[i] * b[i], sums[1] + a[i] * a[i], sums[2] + b[i] * b[i]};
            const double correlation = sums[1] * sums[2] > 0 ? sums[0] / std::sqrt(sums[1] * sums[2]) : 0;
            const double similarity = correlation * overlap / (own_width + other_width - overlap);
            if (similarity > best.similarity + 1e-12)
                best = {similarity, correlation, offset, static_cast<std::uint32_t>(overlap), minus};
        }
    }
    return best;
}

}  // namespace trellis
