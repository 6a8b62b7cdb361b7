#include "hmm/trellis.hpp"

#include <algorithm>

#include "hmm/back_pointers.hpp"
#include "hmm/recurrence.hpp"

namespace trellis {

Trellis::Trellis(Decoder& decoder, const PagedArray& sequence, const Decoding& decoding)
    : decoder_(&decoder), sequence_(&sequence), decoding_(&decoding) {
    const State terminal = hmm().forward.terminal();
    edge_ = {{{unit_column<MaxLog>(hmm().forward, terminal)},
              {unit_column<SumLog>(hmm().forward, terminal)},
              {unit_column<SumLog>(hmm().backward, terminal)}}};
}

const Checkpoints& Trellis::checkpoints(Pass pass) const {
    return pass == Pass::viterbi   ? decoding_->viterbi.checkpoints
           : pass == Pass::forward ? decoding_->forward
                                   : decoding_->backward;
}

const Column& Trellis::column(Pass pass, std::size_t index) {
    if (index == 0 || index > length()) return edge_[static_cast<std::size_t>(pass)];
    Stretch& stretch = stretch_[static_cast<std::size_t>(pass)];
    const std::size_t position = index - 1;
    if (position < stretch.first || position >= stretch.first + stretch.columns.size()) {
        // With a margin, so that looking from a column to its neighbour does not swap blocks back and forth.
        const std::size_t block = decoder_->block_length();
        stretch.first = std::max<std::size_t>(position / block * block, 1) - 1;
        const std::size_t end = std::min(position / block * block + block + 1, length());
        stretch.columns =
            decoder_->columns_in(pass, *sequence_, checkpoints(pass),
                                 {static_cast<std::uint32_t>(stretch.first), static_cast<std::uint32_t>(end)});
    }
    return stretch.columns[position - stretch.first];
}

// b_i(k) = Σ_l a_kl · e_l(x_{i+1}) · b_{i+1}(l)
double Trellis::backward_nats(std::size_t index, State state) {
    return arrive<SumLog>(hmm().backward.into[state], column(Pass::backward, index + 1).nats);
}

// The column's own total stands for P(x), and so cancels the rounding that builds up along a chromosome.
double Trellis::total_nats(std::size_t index) {
    if (index == 0) return backward_nats(0, hmm().forward.terminal());
    if (last_total_ && last_total_->first == index) return last_total_->second;
    const Column& forward = column(Pass::forward, index);
    double total = log_zero;
    for (const Emitter& emitter : hmm().emitters[(*sequence_)[index - 1]])
        total = log_add(total, forward.nats[emitter.state] + backward_nats(index, emitter.state));
    return last_total_.emplace(index, total).second;
}

double Trellis::value(MatrixKind kind, std::size_t index, State state) {
    if (kind == MatrixKind::backward) return column(Pass::backward, index + 1).offset + backward_nats(index, state);
    const Column& own = column(kind == MatrixKind::viterbi ? Pass::viterbi : Pass::forward, index);
    if (kind != MatrixKind::posterior) return own.offset + own.nats[state];
    return std::min(0.0, own.nats[state] + backward_nats(index, state) - total_nats(index));
}

std::vector<Term> Trellis::terms(MatrixKind kind, std::size_t index, State state) {
    const State terminal = hmm().forward.terminal();
    std::vector<Term> terms;
    if (kind == MatrixKind::backward) {
        for (const auto& [target, weight] : hmm().backward.into[state]) {
            if (target == terminal)
                terms.push_back({index, target, index == length() ? 0 : log_zero, weight});
            else if (hmm().is_silent(target))
                terms.push_back({index, target, value(kind, index, target), weight});
            else if (index < length())
                terms.push_back({index + 1, target, value(kind, index + 1, target), weight,
                                 hmm().emission(target, (*sequence_)[index])});
        }
    } else if (const bool emits = state != terminal && !hmm().is_silent(state); !emits || index > 0) {
        const std::size_t from = emits ? index - 1 : index;
        for (const auto& [source, weight] : hmm().forward.into[state])
            terms.push_back({from, source, value(kind, from, source), weight});
    }
    std::erase_if(terms, [](const Term& term) { return term.total() == log_zero; });
    return terms;
}

std::vector<Term> Trellis::best_terms(std::size_t index, State state) {
    std::vector<Term> tied = terms(MatrixKind::viterbi, index, state);
    if (tied.empty()) return tied;
    const std::span<const double> nats = column(Pass::viterbi, tied.front().column).nats;
    BackPointers pointers(hmm());
    pointers.look_at(nats);
    const double best = arrive<MaxLog>(hmm().forward.into[state], nats);
    std::erase_if(tied,
                  [&](const Term& term) { return nats[term.state] + term.transition.nats < best - tie_tolerance; });
    std::ranges::stable_partition(tied,
                                  [taken = pointers.source(state)](const Term& term) { return term.state == taken; });
    return tied;
}

State Trellis::best_state(std::size_t position) {
    if (position < path_first_ || position >= path_first_ + path_.size()) {
        const std::size_t block =
            std::min(position / decoder_->block_length(), decoding_->viterbi.last_states.size() - 1);
        path_first_ = block * decoder_->block_length();
        path_ = decoder_->trace_block(*sequence_, decoding_->viterbi, block);
    }
    return path_[position - path_first_];
}

std::vector<State> Trellis::path_in(std::size_t index) {
    const State terminal = hmm().forward.terminal();
    const State next = index < length() ? best_state(index) : terminal;
    BackPointers pointers(hmm());
    pointers.look_at(column(Pass::viterbi, index).nats);
    std::vector<State> states = {pointers.source(next)};
    while (hmm().is_silent(states.back())) states.push_back(pointers.source(states.back()));
    if (states.back() == terminal) states.pop_back();
    std::ranges::reverse(states);
    return states;
}

std::optional<std::size_t> Trellis::underflow_column(Pass pass) {
    const double lowest = std::log(std::numeric_limits<double>::denorm_min()) - std::log(2.0);
    const bool backward = pass == Pass::backward;
    const auto underflows = [&](std::size_t step) {
        return column(pass, backward ? length() + 1 - step : step).offset < lowest;
    };
    if (length() == 0 || !underflows(length())) return std::nullopt;
    std::size_t low = 1;
    for (std::size_t high = length(); low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (underflows(middle))
            high = middle;
        else
            low = middle + 1;
    }
    return backward ? length() - low : low;
}

}  // namespace trellis
