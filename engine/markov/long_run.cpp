#include "markov/long_run.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace trellis {
namespace {

void rescale(std::span<double> row) {
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& value : row) value = total > 0 ? value / total : 1.0 / static_cast<double>(row.size());
}

Matrix<double> symbol_rows(const Chain& chain) {
    Matrix<double> rows(chain.levels.back().rows(), chain.alphabet.size());
    for (std::size_t context = 0; context < rows.rows(); ++context) {
        std::ranges::copy(chain.levels.back()[context].first(rows.columns()), rows[context].begin());
        rescale(rows[context]);
    }
    return rows;
}

// Adds to `next` where the contexts of `mass` are one step later.
void step(const Matrix<double>& rows, std::span<const double> mass, std::span<double> next) {
    for (std::size_t context = 0, target = 0; context < rows.rows(); ++context) {
        for (const double probability : rows[context]) {
            next[target] += mass[context] * probability;
            if (++target == rows.rows()) target = 0;
        }
    }
}

// Rows are rescaled, so that rounding does not grow with repeated squaring.
Matrix<double> product(const Matrix<double>& left, const Matrix<double>& right) {
    Matrix<double> result(left.rows(), right.columns());
    for (std::size_t i = 0; i < left.rows(); ++i) {
        for (std::size_t k = 0; k < right.rows(); ++k) {
            for (std::size_t j = 0; j < right.columns(); ++j) result[i][j] += left[i][k] * right[k][j];
        }
        rescale(result[i]);
    }
    return result;
}

// Between contexts; with `stay`, of the chain that pauses with that weight, which has no period.
Matrix<double> transition_matrix(const Matrix<double>& rows, double stay) {
    Matrix<double> matrix(rows.rows(), rows.rows());
    for (std::size_t context = 0; context < rows.rows(); ++context) {
        std::vector<double> here(rows.rows());
        here[context] = 1;
        step(rows, here, matrix[context]);
        matrix[context][context] += stay;
        rescale(matrix[context]);
    }
    return matrix;
}

}  // namespace

Matrix<double> after_steps(const Chain& chain, std::uint64_t steps) {
    Matrix<double> result = symbol_rows(chain);
    if (result.rows() > max_step_contexts)
        fail("n-step distributions are given for up to {} contexts, and this chain has {}", max_step_contexts,
             with_commas(result.rows()));
    Matrix<double> power = transition_matrix(result, 0);
    for (--steps; steps > 0; steps /= 2) {
        if (steps % 2 == 1) result = product(power, result);
        if (steps > 1) power = product(power, power);
    }
    return result;
}

// π = π P
Stationary stationary(const Chain& chain) {
    const Matrix<double> rows = symbol_rows(chain);
    Stationary result{std::vector(rows.rows(), 1.0 / static_cast<double>(rows.rows())),
                      std::vector<double>(rows.columns())};
    const auto distance = [](std::span<const double> a, std::span<const double> b) {
        return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                                     [](double x, double y) { return std::abs(x - y); });
    };
    if (rows.rows() <= 64) {
        Matrix<double> limit = transition_matrix(rows, 1);
        for (int squarings = 0; squarings < 64; ++squarings) limit = product(limit, limit);
        std::ranges::fill(result.contexts, 0);
        for (std::size_t i = 0; i < limit.cells().size(); ++i)
            result.contexts[i % rows.rows()] += limit.cells()[i] / static_cast<double>(rows.rows());
        bool unique = true;
        for (std::size_t context = 0; context < rows.rows(); ++context)
            unique &= distance(limit[context], result.contexts) < 1e-9;
        if (!unique)
            result.notes.emplace_back(
                "the long run depends on where the chain starts; this is the average over all starts");
    } else {
        double change = 1;
        for (std::size_t work = 0; change > 1e-13 && work < 1'000'000'000; work += rows.cells().size()) {
            std::vector<double> next = result.contexts;
            for (double& paused : next) paused /= 8;
            step(rows, result.contexts, next);
            rescale(next);
            change = distance(next, result.contexts);
            result.contexts = std::move(next);
        }
        if (change > 1e-9)
            result.notes.emplace_back("the chain mixes so slowly that its stationary distribution had not settled");
    }
    for (std::size_t i = 0; i < rows.cells().size(); ++i)
        result.symbols[i % rows.columns()] += result.contexts[i / rows.columns()] * rows.cells()[i];
    return result;
}

}  // namespace trellis
