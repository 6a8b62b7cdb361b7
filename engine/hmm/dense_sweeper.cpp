#include <algorithm>
#include <array>

#include "hmm/dense_layout.hpp"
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
        Filled& filled = filled_[static_cast<std::size_t>(pass)];
        filled.columns.reshape(block.size(), layout_.width);
        filled.offset = given.offset;
        const std::size_t first = pass == Pass::backward ? block.size() - 1 : 0;
        const std::vector<State>& states = layout_.states_of(block[first]);
        for (std::size_t slot = 0; slot < layout_.width; ++slot) {
            const double nats = slot < states.size() ? given.nats[states[slot]] : log_zero;
            filled.columns[first][slot] = pass == Pass::viterbi ? nats : scaling::from_nats(nats);
        }
        if (pass != Pass::viterbi) return sweep_sums(pass, block, filled);
        kernels_.sweep_max(layout_.tables(best_.matrices, best_.emissions), block.data(), 1, block.size() - 1,
                           filled.columns[0].data());
        return true;
    }

    Column column(Pass pass, Block block, std::size_t index) const override {
        const Filled& filled = filled_[static_cast<std::size_t>(pass)];
        std::vector<double> nats(hmm().nodes(), log_zero);
        const double* value = filled.columns[index].data();
        for (const State k : layout_.states_of(block[index]))
            nats[k] = pass == Pass::viterbi ? *value++ : std::log(*value++);
        if (pass == Pass::viterbi) {
            settle_silent<MaxLog>(hmm().forward, nats);
            return Column::of(std::move(nats), filled.offset);
        }
        settle_silent<SumLog>(pass == Pass::backward ? hmm().backward : hmm().forward, nats);
        const std::size_t steps = pass == Pass::backward ? block.size() - 1 - index : index;
        double shifted = 0;
        for (const int shift : std::span(filled.shifts).first(steps / steps_per_scaling_ + 1)) shifted += shift;
        return Column::of(std::move(nats), filled.offset - scaling::to_nats(shifted));
    }

    void trace(Block block, std::span<State> path) override {
        const std::vector<State>& last_states = layout_.states_of(block.back());
        path.back() = static_cast<State>(std::ranges::find(last_states, path.back()) - last_states.begin());
        kernels_.trace(layout_.tables(best_.transposed, best_.emissions), block.data(), block.size(),
                       cells(Pass::viterbi), path.data());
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
        const std::vector<int>& shifts = filled_[static_cast<std::size_t>(Pass::forward)].shifts;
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
        std::vector<int> shifts;  // one per steps_per_scaling_ columns
        double offset = 0;
    };

    struct CellEdge {
        std::uint32_t cell;
        State target;
        State edge;
    };

    const double* cells(Pass pass) const { return filled_[static_cast<std::size_t>(pass)].columns.cells().data(); }

    bool sweep_sums(Pass pass, Block block, Filled& filled) const {
        if (steps_per_scaling_ == 0) return false;
        const bool backward = pass == Pass::backward;
        const DenseTables tables = layout_.tables(backward ? sum_.transposed : sum_.matrices, sum_.emissions);
        filled.shifts.clear();
        for (std::size_t done = 0; done < block.size(); done += steps_per_scaling_) {
            const std::size_t i = backward ? block.size() - 1 - done : done;
            const std::optional<int> shift = scaling::rescale(filled.columns[i]);
            if (!shift) return false;
            filled.shifts.push_back(*shift);
            kernels_.sweep_sum(tables, &block[i], backward ? -1 : 1,
                               std::min(steps_per_scaling_, block.size() - 1 - done), filled.columns[i].data());
        }
        return true;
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
    // About this many matrix cells cost as much as one transition of the plain recurrence. It does not depend on the
    // instruction set, so that every machine does the same arithmetic.
    constexpr std::size_t cells_per_transition = 10;
    const std::size_t plain_cost = hmm.transition_count() * layout.used_slots / hmm.states() + 2 * hmm.states();
    if (!even_if_sparse && layout.used_slots * layout.width > cells_per_transition * plain_cost) return nullptr;
    return std::make_unique<DenseSweeper>(hmm, std::move(layout), isa);
}

}  // namespace trellis
