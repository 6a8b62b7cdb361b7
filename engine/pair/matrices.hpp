#pragma once

#include <memory>

#include "core/progress.hpp"
#include "pair/model.hpp"

namespace trellis {

struct PairCell {
    std::uint32_t i = 0;  // letters of the first sequence so far
    std::uint32_t j = 0;
    PairState state = PairState::m;

    // The cell that the step into this one came from, less its state.
    PairCell before() const { return {state == PairState::y ? i : i - 1, state == PairState::x ? j : j - 1}; }
    TRELLIS_FIELDS(PairCell, i, j, state)
};

// The three matrices of one pass, in odds against the null model. It keeps every 128th row and works out the others
// again when they are asked for.
//
// Backward is the same recurrence on the reversed sequences with the transitions reversed, so its cell (i, j) is
// the emission times b at (n + 1 − i, m + 1 − j).
class PairMatrices {
public:
    enum class Kind : std::uint8_t { viterbi, forward, backward };

    // In sums, values far from the diagonal are smaller than a double can hold beside those on it, and may still
    // matter. But neighbours are always alike in size, so each column has a power of two of its own.
    struct Scales {
        std::vector<int> exponent;
        std::vector<double> from_left;  // 2^(the left neighbour's exponent − this one's)
        std::vector<double> one;        // 1, in this column's units
    };

    struct Row {
        PerState<std::vector<double>> values;
        std::shared_ptr<const Scales> scales;
    };

    // One way into a cell, in nats and without the cell's emission. No source means Begin.
    struct Term {
        std::optional<PairState> source;
        double value;
        double transition;
    };

    PairMatrices(const PairHmm& hmm, std::span<const Symbol> first, std::span<const Symbol> second, Kind kind,
                 const Progress& progress = {});

    // ln of the odds of the best alignment, or of all.
    double log_odds() const { return total_ + hmm_->odds_correction; }
    double total() const { return total_; }
    // Per row, ln of what ends there; in a global model only the last row has anything.
    std::span<const double> row_totals() const { return row_totals_; }

    const Row& row(std::size_t i);
    double value(PairCell cell);  // in nats
    // Begin first, then M, X, Y; less those that are 0.
    std::vector<Term> terms(PairCell cell);

private:
    template <class Ring>
    void advance(std::size_t i, const Row& above, Row& row) const;
    void advance(std::size_t i, const Row& above, Row& row) const;
    Row first_row() const;
    void rescale(Row& row) const;
    double ending_in(const Row& row) const;

    const PairHmm* hmm_;
    Kind kind_;
    std::vector<Symbol> first_;
    std::size_t columns_;
    PerState<PerState<double>> transition_;
    PerState<double> begin_;
    PerState<double> end_;
    Matrix<double> match_;  // per code of the first sequence, its odds (or their ln) against each column
    std::vector<Row> checkpoints_;
    std::vector<double> row_totals_;
    double total_ = 0;
    std::size_t block_first_ = 0;
    std::size_t block_rows_ = 0;
    std::vector<Row> block_;
};

}  // namespace trellis
