// Block b runs from checkpoint b to checkpoint b + 1, so neighbours share a position.

#include "hmm/decoder.hpp"

#include <algorithm>

#include "hmm/back_pointers.hpp"
#include "hmm/recurrence.hpp"

namespace trellis {
namespace {

const Graph& graph_of(const CompiledHmm& hmm, Pass pass) { return pass == Pass::backward ? hmm.backward : hmm.forward; }

template <class Body>
auto with_ring(Pass pass, Body body) {
    return pass == Pass::viterbi ? body(MaxLog{}) : body(SumLog{});
}

std::string_view stage_name(Pass pass) {
    return pass == Pass::viterbi ? "Viterbi" : pass == Pass::forward ? "Forward" : "Backward";
}

State best_emitting_state(const CompiledHmm& hmm, Symbol code, const Column& column) {
    return std::ranges::max(hmm.emitters[code], {}, [&](const Emitter& emitter) { return column.nats[emitter.state]; })
        .state;
}

}  // namespace

Decoder::Decoder(const CompiledHmm& hmm, DecoderTuning tuning, Progress progress)
    : hmm_(&hmm), tuning_(tuning), progress_(std::move(progress)), logarithms_(make_log_sweeper(hmm)) {
    if (tuning_.block_length == 0) tuning_.block_length = hmm.states() <= 16 ? 2048 : 1024;
    for (const Pass pass : {Pass::viterbi, Pass::forward, Pass::backward}) {
        with_ring(pass, [&]<class Ring>(Ring) {
            const Graph& graph = graph_of(hmm, pass);
            const std::vector<double> before = unit_column<Ring>(graph, graph.terminal());
            for (const auto& edges : graph.into)
                entry_[static_cast<std::size_t>(pass)].push_back(arrive<Ring>(edges, before));
        });
    }
}

std::size_t Decoder::block_count(const PagedArray& sequence) const {
    return sequence.size() < 2 ? sequence.size() : (sequence.size() - 2) / block_length() + 1;
}

Decoder::Block Decoder::read_block(const PagedArray& sequence, std::size_t index, std::size_t lookahead) {
    const std::size_t first = index * block_length();
    block_.resize(std::min(block_length() + 1 + lookahead, sequence.size() - first));
    sequence.read(first, std::span(block_));
    return block_;
}

Range Decoder::positions_of(const PagedArray& sequence, std::size_t index) const {
    const std::size_t end = index + 1 == block_count(sequence) ? sequence.size() : (index + 1) * block_length();
    return {static_cast<std::uint32_t>(index * block_length()), static_cast<std::uint32_t>(end)};
}

Sweeper* Decoder::dense_sweeper(bool ambiguous) {
    if (tuning_.arithmetic > DecoderTuning::Arithmetic::dense) return nullptr;
    auto& sweeper = dense_[ambiguous ? 1 : 0];
    if (!sweeper) {
        sweeper = make_dense_sweeper(*hmm_, ambiguous ? hmm_->emitters.size() : hmm_->model.alphabet.size(),
                                     tuning_.isa, tuning_.arithmetic == DecoderTuning::Arithmetic::dense);
    }
    return sweeper->get();
}

bool Decoder::is_sparse() {
    return tuning_.arithmetic != DecoderTuning::Arithmetic::logarithms && dense_sweeper(false) == nullptr;
}

Sweeper& Decoder::attempt(Block block, bool counting, const std::function<bool(Sweeper&)>& work) {
    using enum DecoderTuning::Arithmetic;
    if (!counting || hmm_->forward.silent.empty()) {
        // An ambiguity code can be emitted by more states, so only blocks that have one pay for the wider layout.
        Symbol highest = 0;
        for (const Symbol code : block) highest = std::max(highest, code);
        Sweeper* const sweeper = dense_sweeper(highest >= hmm_->model.alphabet.size());
        if (sweeper != nullptr && work(*sweeper)) return *sweeper;
    }
    if (tuning_.arithmetic != logarithms) {
        if (!sparse_) sparse_ = make_sparse_sweeper(*hmm_, tuning_.isa, tuning_.arithmetic == bracketing);
        if (work(*sparse_)) return *sparse_;
    }
    work(*logarithms_);
    return *logarithms_;
}

Sweeper& Decoder::sweep(Pass pass, Block block, const Column& given) {
    return attempt(block, false, [&](Sweeper& sweeper) { return sweeper.sweep(pass, block, given); });
}

Sweeper& Decoder::leap(Pass pass, const PagedArray& sequence, Block block, const Column& given) {
    if (sequence.size() < tuning_.shortest_to_leap || block_length() % Sweeper::longest_leap != 0)
        return sweep(pass, block, given);
    return attempt(block, false, [&](Sweeper& sweeper) { return sweeper.leap(pass, block, given); });
}

Sweeper& Decoder::combine(Block block, const Column& forward, const Column& backward, bool counting) {
    return attempt(block, counting, [&](Sweeper& sweeper) {
        return sweeper.sweep_both(block, forward, backward) && sweeper.combine(block);
    });
}

Column Decoder::first_column(Pass pass, Symbol code) const {
    std::vector<double> nats(hmm_->nodes(), log_zero);
    for (const auto& [k, emission] : hmm_->emitters[code])
        nats[k] = entry_[static_cast<std::size_t>(pass)][k] + emission.nats;
    with_ring(pass, [&]<class Ring>(Ring) { settle_silent<Ring>(graph_of(*hmm_, pass), nats); });
    return Column::of(std::move(nats));
}

Checkpoints Decoder::begin_pass(Pass pass, const PagedArray& sequence) const {
    Checkpoints checkpoints;
    checkpoints.columns.reserve(block_count(sequence) + 1);
    if (!sequence.empty())
        checkpoints.columns.push_back(first_column(pass, sequence[pass == Pass::backward ? sequence.size() - 1 : 0]));
    return checkpoints;
}

void Decoder::end_pass(Pass pass, const PagedArray& sequence, Checkpoints& checkpoints) {
    std::vector<Column>& columns = checkpoints.columns;
    if (sequence.empty()) {
        checkpoints.log_probability = hmm_->model.has_end ? entry_[static_cast<std::size_t>(pass)].back() : 0;
    } else {
        checkpoints.log_probability = columns.back().offset + with_ring(pass, [&]<class Ring>(Ring) {
                                          return finish<Ring>(graph_of(*hmm_, pass), columns.back().nats);
                                      });
    }
    if (pass == Pass::backward) std::ranges::reverse(columns);
    if (checkpoints.log_probability > log_zero || pass == Pass::backward) return;
    if (tuning_.arithmetic == DecoderTuning::Arithmetic::bracketing) return;

    checkpoints.impossible_at = sequence.size();
    if (sequence.empty() || !columns.back().impossible()) return;
    const std::size_t index = std::max<std::size_t>(columns.size(), 2) - 2;
    const Block block = read_block(sequence, index, block_length());
    logarithms_->sweep(Pass::viterbi, block, columns[index]);
    std::size_t i = 0;
    while (!logarithms_->column(Pass::viterbi, block, i).impossible()) ++i;
    checkpoints.impossible_at = index * block_length() + i;
}

Checkpoints Decoder::run(Pass pass, const PagedArray& sequence) {
    Checkpoints checkpoints = begin_pass(pass, sequence);
    const std::size_t blocks = block_count(sequence);
    const bool backward = pass == Pass::backward;
    for (std::size_t done = 0; done < blocks && !checkpoints.columns.back().impossible(); ++done) {
        progress_(stage_name(pass), done, blocks);
        const Block block = read_block(sequence, backward ? blocks - 1 - done : done);
        checkpoints.columns.push_back(leap(pass, sequence, block, checkpoints.columns.back())
                                          .column(pass, block, backward ? 0 : block.size() - 1));
    }
    end_pass(pass, sequence, checkpoints);
    return checkpoints;
}

// A block is traced at once, from the best state a little way past its end. That guess nearly always meets the true
// path in time; the blocks where it did not are filled and traced again afterwards.
ViterbiResult Decoder::viterbi(const PagedArray& sequence) {
    ViterbiResult result{begin_pass(Pass::viterbi, sequence), PagedArray(hmm_->states())};
    std::vector<Column>& columns = result.checkpoints.columns;
    const std::size_t blocks = block_count(sequence);
    std::vector<State> path;

    for (std::size_t index = 0; index < blocks && !columns.back().impossible(); ++index) {
        progress_(stage_name(Pass::viterbi), index, blocks);
        const Block block = read_block(sequence, index, block_length() / 32);
        const std::size_t last = std::min(block_length(), block.size() - 1);
        Sweeper& sweeper = leap(Pass::viterbi, sequence, block, columns.back());
        const Column ahead = sweeper.column(Pass::viterbi, block, block.size() - 1);
        columns.push_back(ahead.impossible() ? ahead : sweeper.column(Pass::viterbi, block, last));
        if (ahead.impossible()) break;
        path.resize(block.size());
        path.back() = best_emitting_state(*hmm_, block.back(), ahead);
        sweeper.trace(block, path);
        result.last_states.push_back(path[last]);
        result.path.append(std::span<const State>(path).first(positions_of(sequence, index).size()));
    }
    end_pass(Pass::viterbi, sequence, result.checkpoints);
    if (result.checkpoints.impossible_at || sequence.empty()) return {std::move(result.checkpoints), {}};

    BackPointers pointers(*hmm_);
    pointers.look_at(columns.back().nats);
    State last = pointers.emitting_source(hmm_->forward.terminal());
    for (std::size_t index = blocks; index-- > 0; last = result.path[index * block_length()]) {
        if (std::exchange(result.last_states[index], last) == last) continue;
        result.path.write<State>(index * block_length(), trace_block(sequence, result, index));
    }
    return result;
}

std::vector<State> Decoder::trace_block(const PagedArray& sequence, const ViterbiResult& result, std::size_t index) {
    const Block block = read_block(sequence, index);
    std::vector<State> path(block.size(), result.last_states[index]);
    sweep(Pass::viterbi, block, result.checkpoints.columns[index]).trace(block, path);
    return path;
}

Checkpoints Decoder::forward_with(const PagedArray& sequence, const Checkpoints& backward, bool counting,
                                  const std::function<void(Sweeper&, Block, std::size_t)>& visit) {
    if (backward.log_probability == log_zero) return run(Pass::forward, sequence);
    Checkpoints forward = begin_pass(Pass::forward, sequence);
    const std::size_t blocks = block_count(sequence);
    for (std::size_t index = 0; index < blocks; ++index) {
        progress_("Posteriors", index, blocks);
        const Block block = read_block(sequence, index);
        Sweeper& sweeper = combine(block, forward.columns.back(), backward.columns[index + 1], counting);
        forward.columns.push_back(sweeper.column(Pass::forward, block, block.size() - 1));
        visit(sweeper, block, index);
    }
    end_pass(Pass::forward, sequence, forward);
    return forward;
}

Checkpoints Decoder::posteriors(const PagedArray& sequence, const Checkpoints& backward,
                                const PosteriorVisitor& visit) {
    return forward_with(sequence, backward, false, [&](Sweeper& sweeper, Block block, std::size_t index) {
        visit({sweeper, block, positions_of(sequence, index)});
    });
}

void Decoder::posteriors_in(const PagedArray& sequence, const Checkpoints& forward, const Checkpoints& backward,
                            Range window, const PosteriorVisitor& visit) {
    const std::size_t blocks = block_count(sequence);
    for (std::size_t index = std::min(window.first / block_length(), blocks - 1);
         index < blocks && index * block_length() < window.end; ++index) {
        const Block block = read_block(sequence, index);
        visit({combine(block, forward.columns[index], backward.columns[index + 1], false), block,
               positions_of(sequence, index)});
    }
}

Checkpoints Decoder::count(const PagedArray& sequence, const Checkpoints& backward, Counts& counts) {
    Checkpoints forward = forward_with(
        sequence, backward, true, [&](Sweeper& sweeper, Block block, std::size_t) { sweeper.count(block, counts); });
    if (forward.impossible_at || sequence.empty()) return forward;

    const State terminal = hmm_->forward.terminal();
    count_crossing(*hmm_, {unit_column<SumLog>(hmm_->forward, terminal)}, backward.columns.front(), counts);
    count_crossing(*hmm_, forward.columns.back(), {unit_column<SumLog>(hmm_->backward, terminal)}, counts);
    const Column& first_forward = forward.columns.front();
    const Column& first_backward = backward.columns.front();
    const double scale = first_forward.offset + (first_backward.offset - backward.log_probability);
    for (const auto& [k, emission] : hmm_->emitters[sequence[0]]) {
        counts.emissions[sequence[0]][k] +=
            std::exp(first_forward.nats[k] + first_backward.nats[k] - emission.nats + scale);
    }
    return forward;
}

std::vector<Column> Decoder::columns_in(Pass pass, const PagedArray& sequence, const Checkpoints& checkpoints,
                                        Range window) {
    std::vector<Column> columns;
    while (columns.size() < window.size()) {
        const std::size_t index = std::min((window.first + columns.size()) / block_length(), block_count(sequence) - 1);
        const Block block = read_block(sequence, index);
        const Sweeper& sweeper = sweep(pass, block, checkpoints.columns[pass == Pass::backward ? index + 1 : index]);
        const Range positions = positions_of(sequence, index);
        for (std::size_t i = window.first + columns.size(); i < std::min(window.end, positions.end); ++i) {
            columns.push_back(sweeper.column(pass, block, i - positions.first));
        }
    }
    return columns;
}

}  // namespace trellis
