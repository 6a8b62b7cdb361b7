#include <algorithm>
#include <array>

#include "hmm/dense_layout.hpp"
#include "hmm/dense_words.hpp"
#include "hmm/recurrence.hpp"
#include "hmm/scaling.hpp"
#include "hmm/sweeper.hpp"

namespace trellis {
namespace {

// A vector must not be wider than a column.
Isa widest_fitting(Isa isa, std::size_t width) {
    while (vector_bytes(isa) > width * sizeof(double)) isa = static_cast<Isa>(static_cast<int>(isa) - 1);
    return isa;
}

// Calls work(steps) at every `interval`-th column, the first included, while it returns true.
template <class Work>
bool in_stretches(std::size_t columns, std::size_t interval, Work work) {
    for (std::size_t done = 0; done < columns; done += interval) {
        if (interval == 0 || !work(std::min(interval, columns - 1 - done))) return false;
    }
    return true;
}

class DenseSweeper final : public Sweeper {
public:
    DenseSweeper(const CompiledHmm& hmm, DenseLayout layout, Isa isa)
        : Sweeper(hmm),
          layout_(std::move(layout)),
          kernels_(kernels_for<DenseKernels>(widest_fitting(isa, layout_.width))),
          best_(DenseParameters::of<MaxLog>(hmm, layout_)),
          sum_(DenseParameters::of<SumLog>(hmm, layout_)),
          inverse_emissions_(sum_.emissions),
          steps_per_scaling_(static_cast<std::size_t>(scaling::to_nats(scaling::headroom_bits) /
                                                      std::max(1.0, -sum_.lowest_step_nats))),
          state_in_slot_(layout_.class_of.size(), layout_.width) {
        for (double& value : inverse_emissions_) value = value > 0 ? 1 / value : 0;
        for (std::size_t code = 0; code < state_in_slot_.rows(); ++code) {
            std::ranges::copy(layout_.states_of(static_cast<Symbol>(code)), state_in_slot_[code].begin());
        }
    }

    bool sweep(Pass pass, Block block, const Column& given) override {
        return fill(pass, begin(pass, block, given, 1), block.size());
    }

    bool leap(Pass pass, Block block, const Column& given) override {
        const std::size_t length = DenseWords::length_for(layout_);
        if (length == 1 || (block.size() - 1) % length != 0 || steps_per_scaling_ < length)
            return sweep(pass, block, given);
        std::optional<DenseWords>& words = filled(pass).words;
        if (!words) words.emplace(layout_, pass == Pass::viterbi ? best_ : sum_, kernels_, pass);
        return fill(pass, begin(pass, block, given, length), (block.size() - 1) / length + 1);
    }

    bool sweep_both(Block block, const Column& forward, const Column& backward) override {
        DenseWalk up = begin(Pass::forward, block, forward, 1);
        DenseWalk down = begin(Pass::backward, block, backward, 1);
        return in_stretches(block.size(), steps_per_scaling_, [&](std::size_t steps) {
            if (!rescale(Pass::forward, up) || !rescale(Pass::backward, down)) return false;
            kernels_.sweep_two_sums(up, down, steps);
            up.advance(steps);
            down.advance(steps);
            return true;
        });
    }

    Column column(Pass pass, Block block, std::size_t index) const override {
        const Filled& filled = filled_[static_cast<std::size_t>(pass)];
        std::vector<double> nats(hmm().nodes(), log_zero);
        const double* value = filled.columns[index / filled.stride].data();
        for (const State k : layout_.states_of(block[index]))
            nats[k] = pass == Pass::viterbi ? *value++ : std::log(*value++);
        if (pass == Pass::viterbi) {
            settle_silent<MaxLog>(hmm().forward, nats);
            return Column::of(std::move(nats), filled.offset);
        }
        settle_silent<SumLog>(pass == Pass::backward ? hmm().backward : hmm().forward, nats);
        const std::size_t steps = pass == Pass::backward ? block.size() - 1 - index : index;
        double shifted = 0;
        for (const int shift :
             std::span(filled.shifts).first(steps / filled.stride / (steps_per_scaling_ / filled.stride) + 1))
            shifted += shift;
        return Column::of(std::move(nats), filled.offset - scaling::to_nats(shifted));
    }

    void trace(Block block, std::span<State> path) override {
        const std::vector<State>& last_states = layout_.states_of(block.back());
        path.back() = static_cast<State>(std::ranges::find(last_states, path.back()) - last_states.begin());
        if (Filled& best = filled(Pass::viterbi); best.stride > 1) {
            best.words->trace(cells(Pass::viterbi), path);
        } else {
            kernels_.trace(layout_.tables(best_.transposed, best_.emissions), nullptr, block.data(), block.size(),
                           cells(Pass::viterbi), path.data());
        }
        if (layout_.classes.size() == 1 && hmm().forward.silent.empty()) return;
        for (std::size_t i = 0; i < block.size(); ++i) path[i] = state_in_slot_[block[i]][path[i]];
    }

    bool combine(Block block) override {
        posteriors_.reshape(block.size(), layout_.width);
        inverse_totals_.resize(block.size());
        kernels_.combine(layout_.tables(sum_.matrices, inverse_emissions_), block.data(), block.size(),
                         cells(Pass::forward), cells(Pass::backward), posteriors_.cells().data(),
                         inverse_totals_.data());
        std::uint64_t out_of_range = 0;
        for (const double inverse : inverse_totals_) {
            out_of_range += static_cast<std::uint64_t>(inverse < 0x1p-1020) |
                            static_cast<std::uint64_t>(inverse > 1 / scaling::lowest_total);
        }
        return out_of_range == 0;
    }

    const Matrix<double>& label_posteriors(Block block) override {
        if (layout_.slots_are_labels) return posteriors_;
        by_label_.reshape(block.size(), hmm().labels.size());
        std::ranges::fill(by_label_.cells(), 0);
        for (std::size_t i = 0; i < block.size(); ++i) {
            const double* posterior = posteriors_[i].data();
            for (const State k : layout_.states_of(block[i])) by_label_[i][hmm().label_of[k]] += *posterior++;
        }
        return by_label_;
    }

    void best_labels(Block block, std::span<Label> best) override {
        if (layout_.slots_are_labels)
            kernels_.best_slots(layout_.width, best.size(), posteriors_.cells().data(), best.data());
        else
            Sweeper::best_labels(block, best);
    }

    // Only for models without silent states, whose folded transitions are the model's own.
    void count(Block block, Counts& counts) override {
        // The total for a step is that of the column it leads to, as it was before scaling.
        const std::vector<int>& shifts = filled(Pass::forward).shifts;
        for (std::size_t n = 1; n < shifts.size(); ++n) {
            double& inverse = inverse_totals_[n * steps_per_scaling_];
            inverse = std::ldexp(inverse, shifts[n]);
        }
        pairs_.assign(layout_.matrix_cells(), 0);
        kernels_.count_pairs(layout_.tables(sum_.matrices, sum_.emissions), block.data(), block.size(),
                             cells(Pass::forward), cells(Pass::backward), inverse_totals_.data(), pairs_.data());
        if (cell_edges_.empty()) index_edges();
        for (const auto& [cell, target, edge] : cell_edges_)
            counts.transitions[target][edge] += pairs_[cell] * sum_.matrices[cell];

        emitted_.assign(sum_.emissions.size(), 0);
        kernels_.sum_by_code(layout_.width, block.data() + 1, block.size() - 1,
                             posteriors_.cells().data() + layout_.width, emitted_.data());
        for (std::size_t code = 0; code < layout_.class_of.size(); ++code) {
            const double* emitted = &emitted_[code * layout_.width];
            for (const State k : layout_.states_of(static_cast<Symbol>(code))) counts.emissions[code][k] += *emitted++;
        }
    }

private:
    struct Filled {
        Matrix<double> columns;
        std::vector<int> shifts;  // one for each scaling
        double offset = 0;
        std::size_t stride = 1;  // positions from one column to the next
        std::optional<DenseWords> words;
    };

    struct CellEdge {
        std::uint32_t cell;
        State target;
        State edge;
    };

    const double* cells(Pass pass) const { return filled_[static_cast<std::size_t>(pass)].columns.cells().data(); }

    Filled& filled(Pass pass) { return filled_[static_cast<std::size_t>(pass)]; }

    // Sets the first column of a sweep that fills every `stride`-th.
    DenseWalk begin(Pass pass, Block block, const Column& given, std::size_t stride) {
        const bool backward = pass == Pass::backward;
        Filled& target = filled(pass);
        target.columns.reshape((block.size() - 1) / stride + 1, layout_.width);
        target.offset = given.offset;
        target.stride = stride;
        target.shifts.clear();
        const std::size_t first = backward ? target.columns.rows() - 1 : 0;
        const std::vector<State>& states = layout_.states_of(block[first * stride]);
        for (std::size_t slot = 0; slot < layout_.width; ++slot) {
            const double nats = slot < states.size() ? given.nats[states[slot]] : log_zero;
            target.columns[first][slot] = pass == Pass::viterbi ? nats : scaling::from_nats(nats);
        }
        const DenseParameters& steps = pass == Pass::viterbi ? best_ : sum_;
        return {stride > 1 ? target.words->tables()
                           : layout_.tables(backward ? steps.transposed : steps.matrices, steps.emissions),
                &(stride > 1 ? target.words->encode(block) : block)[first], backward ? -1 : 1,
                target.columns[first].data()};
    }

    bool fill(Pass pass, DenseWalk walk, std::size_t columns) {
        if (pass == Pass::viterbi) {
            kernels_.sweep_max(walk, columns - 1);
            return true;
        }
        return in_stretches(columns, steps_per_scaling_ / filled(pass).stride, [&](std::size_t steps) {
            if (!rescale(pass, walk)) return false;
            kernels_.sweep_sum(walk, steps);
            walk.advance(steps);
            return true;
        });
    }

    bool rescale(Pass pass, const DenseWalk& walk) {
        const std::optional<int> shift = scaling::rescale({walk.columns, layout_.width});
        if (shift) filled(pass).shifts.push_back(*shift);
        return shift.has_value();
    }

    void index_edges() {
        layout_.for_each_cell([&](State from, State to, std::size_t cell, std::size_t) {
            const std::vector<Edge>& edges = hmm().forward.into[to];
            const auto found = std::ranges::lower_bound(edges, from, {}, &Edge::source);
            if (found == edges.end() || found->source != from) return;
            cell_edges_.push_back({static_cast<std::uint32_t>(cell), to, static_cast<State>(found - edges.begin())});
        });
    }

    DenseLayout layout_;
    DenseKernels kernels_;
    DenseParameters best_;
    DenseParameters sum_;
    AlignedVector<double> inverse_emissions_;
    std::size_t steps_per_scaling_;
    Matrix<State> state_in_slot_;  // per code
    std::vector<CellEdge> cell_edges_;

    std::array<Filled, 3> filled_;
    Matrix<double> posteriors_;
    Matrix<double> by_label_;
    std::vector<double> inverse_totals_;
    AlignedVector<double> pairs_;
    AlignedVector<double> emitted_;
};

}  // namespace

std::unique_ptr<Sweeper> make_dense_sweeper(const CompiledHmm& hmm, std::size_t code_count, Isa isa,
                                            bool even_if_sparse) {
    DenseLayout layout(hmm, code_count);
    // About this many matrix cells cost as much as one transition of the sparse sweeper. It does not depend on the
    // instruction set, so that every machine does the same arithmetic.
    constexpr std::size_t cells_per_transition = 7;
    const std::size_t plain_cost = hmm.transition_count() * layout.used_slots / hmm.states() + 2 * hmm.states();
    if (!even_if_sparse && layout.used_slots * layout.width > cells_per_transition * plain_cost) return nullptr;
    return std::make_unique<DenseSweeper>(hmm, std::move(layout), isa);
}

}  // namespace trellis
