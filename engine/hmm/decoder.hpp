#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "core/progress.hpp"
#include "hmm/sweeper.hpp"

namespace trellis {

// How a decoder works, never what it finds. Tests use it to reach every code path with small inputs.
struct DecoderTuning {
    // `bracketing` is the exception: it gives bounds, for a Counter.
    enum class Arithmetic : std::uint8_t { fastest, dense, sparse, bracketing, logarithms };
    Arithmetic arithmetic = Arithmetic::fastest;
    Isa isa = best_isa();
    std::size_t block_length = 0;            // 0 suits it to the model
    std::size_t shortest_to_leap = 100'000;  // a shorter sequence does not repay the tables
};

// The result of one pass. It keeps the column at every block_length-th position and at the last, from which any
// other can be worked out again.
struct Checkpoints {
    std::vector<Column> columns;
    double log_probability = log_zero;
    // For an impossible sequence: the index of the first symbol that no path emits, or its length if no path can end.
    std::optional<std::size_t> impossible_at;
};

struct ViterbiResult {
    Checkpoints checkpoints;
    PagedArray path;                 // the emitting state at each position
    std::vector<State> last_states;  // the path's state at the end of each block
};

// The posteriors of a stretch of positions, worked out on request.
class PosteriorBlock {
public:
    PosteriorBlock(Sweeper& sweeper, Sweeper::Block block, Range range)
        : sweeper_(&sweeper), block_(block), range_(range) {}

    Range range() const { return range_; }
    // G(i|x): row i − range().first begins with each label's posterior.
    const Matrix<double>& by_label() const { return sweeper_->label_posteriors(block_); }
    void best_labels(std::vector<Label>& best) const {
        best.resize(range_.size());
        sweeper_->best_labels(block_, best);
    }

private:
    Sweeper* sweeper_;
    Sweeper::Block block_;
    Range range_;
};

// Runs a model over sequences of any length, a block at a time. It holds scratch space: use one per thread.
class Decoder {
public:
    using PosteriorVisitor = std::function<void(const PosteriorBlock&)>;

    explicit Decoder(const CompiledHmm& hmm, DecoderTuning tuning = {}, Progress progress = {});

    const CompiledHmm& hmm() const { return *hmm_; }
    std::size_t block_length() const { return tuning_.block_length; }
    bool is_sparse();

    Checkpoints run(Pass pass, const PagedArray& sequence);
    ViterbiResult viterbi(const PagedArray& sequence);
    // The path through one block, for a result that no longer holds it.
    std::vector<State> trace_block(const PagedArray& sequence, const ViterbiResult& result, std::size_t index);

    // Visits the posteriors of every position in order, and returns the forward pass.
    Checkpoints posteriors(const PagedArray& sequence, const Checkpoints& backward, const PosteriorVisitor& visit);
    // Visits those of the blocks that overlap `window`.
    void posteriors_in(const PagedArray& sequence, const Checkpoints& forward, const Checkpoints& backward,
                       Range window, const PosteriorVisitor& visit);

    // Adds the expected use of each parameter, and returns the forward pass.
    Checkpoints count(const PagedArray& sequence, const Checkpoints& backward, Counts& counts);

    // The columns of a possible sequence's pass at the positions of `window`.
    std::vector<Column> columns_in(Pass pass, const PagedArray& sequence, const Checkpoints& checkpoints, Range window);

private:
    using Block = Sweeper::Block;

    std::size_t block_count(const PagedArray& sequence) const;
    Block read_block(const PagedArray& sequence, std::size_t index, std::size_t lookahead = 0);
    Range positions_of(const PagedArray& sequence, std::size_t index) const;

    // Null if the model is too sparse.
    Sweeper* dense_sweeper(bool ambiguous);
    // Runs `work` with the fastest sweeper whose numbers suffice, and returns that sweeper.
    Sweeper& attempt(Block block, bool counting, const std::function<bool(Sweeper&)>& work);
    Sweeper& sweep(Pass pass, Block block, const Column& given);
    Sweeper& leap(Pass pass, const PagedArray& sequence, Block block, const Column& given);
    Sweeper& combine(Block block, const Column& forward, const Column& backward, bool counting);

    Column first_column(Pass pass, Symbol code) const;
    Checkpoints begin_pass(Pass pass, const PagedArray& sequence) const;
    void end_pass(Pass pass, const PagedArray& sequence, Checkpoints& checkpoints);
    Checkpoints forward_with(const PagedArray& sequence, const Checkpoints& backward, bool counting,
                             const std::function<void(Sweeper&, Block, std::size_t)>& visit);

    const CompiledHmm* hmm_;
    DecoderTuning tuning_;
    Progress progress_;
    // Each is made on first use; the dense ones without and with ambiguity codes.
    std::array<std::optional<std::unique_ptr<Sweeper>>, 2> dense_;
    std::unique_ptr<Sweeper> sparse_;
    std::unique_ptr<Sweeper> logarithms_;
    std::array<std::vector<double>, 3> entry_;  // per pass: the value of reaching each state before any symbol
    std::vector<Symbol> block_;
};

}  // namespace trellis
