#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/simd.hpp"
#include "hmm/compiled.hpp"

namespace trellis {

enum class Pass : std::uint8_t { viterbi, forward, backward };

// One column of a DP matrix: a node's value is offset + nats[node]. The split keeps the differences between states
// exact when the values themselves run to millions.
struct Column {
    std::vector<double> nats;
    double offset = 0;

    // Moves the largest value into the offset.
    static Column of(std::vector<double> nats, double offset = 0);
    bool impossible() const { return offset == log_zero; }
};

// How often each parameter is expected to have been used.
struct Counts {
    explicit Counts(const CompiledHmm& hmm);
    void add(const Counts& other);

    std::vector<std::vector<double>> transitions;  // parallel to CompiledHmm::forward.into
    Matrix<double> emissions;                      // [code][state]
};

// Adds the transitions taken between two neighbouring positions, given the forward column of the first and the
// backward column of the second.
void count_crossing(const CompiledHmm& hmm, const Column& before, const Column& after, Counts& counts);

// Fills the recurrence over a block: a stretch of positions whose first column (backward, whose last) is given.
// Implementations differ only in how they lay out and represent the numbers.
class Sweeper {
public:
    using Block = std::span<const Symbol>;

    static constexpr std::size_t longest_leap = 4;

    virtual ~Sweeper() = default;

    // False if the values spread too widely for this sweeper's numbers.
    virtual bool sweep(Pass pass, Block block, const Column& given) = 0;
    // Likewise, but only every longest_leap-th column and the last may be asked for afterwards.
    virtual bool leap(Pass pass, Block block, const Column& given) { return sweep(pass, block, given); }
    virtual bool sweep_both(Block block, const Column& forward, const Column& backward) {
        return sweep(Pass::forward, block, forward) && sweep(Pass::backward, block, backward);
    }
    virtual Column column(Pass pass, Block block, std::size_t index) const = 0;

    // After a Viterbi sweep or leap: fills in the path that ends in path.back().
    virtual void trace(Block block, std::span<State> path) = 0;

    // After both other sweeps. False, with nothing counted, if the values spread too widely.
    virtual bool combine(Block block) = 0;
    // After combine: one row per position, beginning with the posterior of each label.
    virtual const Matrix<double>& label_posteriors(Block block) = 0;
    virtual void best_labels(Block block, std::span<Label> best);
    // After combine: counts all but the emission of the block's first symbol.
    virtual void count(Block block, Counts& counts) = 0;

protected:
    explicit Sweeper(const CompiledHmm& hmm) : hmm_(&hmm) {}
    const CompiledHmm& hmm() const { return *hmm_; }

private:
    const CompiledHmm* hmm_;
};

// The plain recurrence. In logarithms it never fails.
std::unique_ptr<Sweeper> make_log_sweeper(const CompiledHmm& hmm);

// Vector kernels, in time proportional to the transitions. When `bracketing`, values that are too small are no failure:
// forward rounds them down and backward up.
std::unique_ptr<Sweeper> make_sparse_sweeper(const CompiledHmm& hmm, Isa isa, bool bracketing);

// Vector kernels over dense matrices, for blocks of codes below `code_count`. Null if the model is too sparse to gain.
std::unique_ptr<Sweeper> make_dense_sweeper(const CompiledHmm& hmm, std::size_t code_count, Isa isa,
                                            bool even_if_sparse);

}  // namespace trellis
