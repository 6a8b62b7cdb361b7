#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "hmm/back_pointers.hpp"
#include "hmm/scaling.hpp"
#include "hmm/sparse_layout.hpp"
#include "hmm/sweeper.hpp"

namespace trellis {
namespace {

// Counts are summed this many powers of two too high, which keeps the smallest terms from being denormal.
constexpr int count_lift = 200;
// Between these, a backward value times 2^count_lift / P(x) is a normal double.
constexpr int lowest_total_exponent = -300;
constexpr int highest_total_exponent = 1000;

// So many steps cannot take a value from the lowest allowed to zero, where it would escape notice. Silent states are
// steps of their own, and are checked in every column.
std::size_t steps_per_scaling(const CompiledHmm& hmm) {
    const auto steepest = [](const auto& lists) {
        double nats = 0;
        for (const auto& list : lists) {
            for (const auto& item : list) nats = std::max(nats, -item.weight.nats);
        }
        return nats;
    };
    const double steps =
        scaling::to_nats(scaling::headroom_bits) / (1 + steepest(hmm.forward.into) + steepest(hmm.emitters));
    return static_cast<std::size_t>(std::min(steps, hmm.forward.silent.empty() ? 16.0 : 1.0));
}

class SparseSweeper final : public Sweeper {
public:
    SparseSweeper(const CompiledHmm& hmm, Isa isa, bool bracketing)
        : Sweeper(hmm),
          kernels_(kernels_for<SparseKernels>(isa)),
          bracketing_(bracketing),
          steps_per_scaling_(steps_per_scaling(hmm)),
          slots_(hmm),
          layouts_{{{hmm.forward, slots_}, {hmm.backward, slots_}}},
          weights_{layouts_[0].weights<MaxLog>(), layouts_[0].weights<SumReal>(), layouts_[1].weights<SumReal>()},
          emission_nats_(emission_table(log_zero, [](Weight weight) { return weight.nats; })),
          emissions_(emission_table(0, [](Weight weight) { return weight.probability; })),
          inverse_emissions_(emission_table(0, [](Weight weight) { return 1 / weight.probability; })),
          products_(slots_.width) {}

    // A sequence of one block is asked for the same pass twice, so the last is remembered.
    bool sweep(Pass pass, Block block, const Column& given) override {
        Filled& filled = filled_[static_cast<std::size_t>(pass)];
        filled.offset = given.offset;
        if (filled.given != given.nats || !std::ranges::equal(filled.block, block)) {
            filled.given = given.nats;
            filled.block.assign(block.begin(), block.end());
            filled.fits = (pass == Pass::viterbi || steps_per_scaling_ > 0) && fill(pass, filled);
        }
        return filled.fits;
    }

    Column column(Pass pass, Block /*block*/, std::size_t index) const override {
        std::vector<double> nats(hmm().nodes(), log_zero);
        for (std::size_t k = 0; k < hmm().states(); ++k) {
            const double value = cells(pass, index)[slots_.of_state[k]];
            nats[k] = pass == Pass::viterbi ? value : value > 0 ? std::log(value) : log_zero;
        }
        return Column::of(std::move(nats), filled(pass).offset - scaling::to_nats(filled(pass).shifts[index]));
    }

    void trace(Block block, std::span<State> path) override {
        BackPointers pointers(hmm());
        for (std::size_t i = block.size() - 1; i > 0; --i) {
            pointers.look_at(filled(Pass::viterbi).columns[i - 1], slots_.of_state);
            path[i - 1] = pointers.emitting_source(path[i]);
        }
    }

    // Σ_k f_i(k) · b_i(k) is P(x) at every position, so only the first is added up.
    bool combine(Block block) override {
        const auto end = static_cast<std::uint32_t>(slots_.first_silent);
        double total = 0;
        sum_products(block, 0, {&end, 1}, &total);
        if (!std::isnormal(total)) return false;
        inverse_total_ = 1 / std::frexp(total, &total_exponent_);
        total_exponent_ -= filled(Pass::forward).shifts[0] + filled(Pass::backward).shifts[0];
        for (std::size_t i = 0; i < block.size(); ++i) {
            const auto [low, high] = std::minmax({exponent(i, i), exponent(i > 0 ? i - 1 : 0, i)});
            if (low < lowest_total_exponent || high > highest_total_exponent) return false;
        }
        return true;
    }

    // P(π_i = k | x) = f_i(k) · b_i(k) / Σ_l f_i(l) · b_i(l)
    const Matrix<double>& label_posteriors(Block block) override {
        by_label_.reshape(block.size(), hmm().labels.size());
        for (std::size_t i = 0; i < block.size(); ++i) {
            const std::span<double> row = by_label_[i];
            sum_products(block, i, slots_.label_ends, row.data());
            const double total = std::accumulate(row.begin(), row.end(), 0.0);
            for (double& share : row) share /= total;
        }
        return by_label_;
    }

    // ξ(j → k) = f_{i−1}(j) · a_jk · e_k(x_i) · b_i(k) / P(x)
    void count(Block block, Counts& counts) override {
        const SparseTables tables = tables_of(Pass::forward);
        const auto weight = [&](std::size_t forward, std::size_t backward) {
            return inverse_total_ * power_of_two(count_lift - exponent(forward, backward));
        };
        pairs_.assign(layouts_[0].weight_count(), 0);
        emitted_.reshape(emissions_.rows(), emissions_.columns());
        std::vector<bool> seen(emitted_.rows());
        for (std::size_t i = 1; i < block.size(); ++i) {
            const double* const after = cells(Pass::backward, i);
            kernels_.count_pairs(tables, cells(Pass::forward, i - 1), after, weight(i - 1, i), pairs_.data());
            kernels_.count_products(slots_.first_silent, cells(Pass::forward, i), after, weight(i, i),
                                    emitted_[block[i]].data());
            seen[block[i]] = true;
        }
        constexpr double lowered = power_of_two(-count_lift);
        layouts_[0].for_each_edge([&](State target, std::size_t edge, std::size_t index) {
            counts.transitions[target][edge] += pairs_[index] * tables.weights[index] * lowered;
        });
        for (std::size_t code = 0; code < seen.size(); ++code) {
            if (!seen[code]) continue;
            for (const Emitter& emitter : hmm().emitters[code]) {
                const std::size_t slot = slots_.of_state[emitter.state];
                counts.emissions[code][emitter.state] +=
                    std::exchange(emitted_[code][slot], 0) * inverse_emissions_[code][slot] * lowered;
            }
        }
    }

private:
    struct Filled {
        std::vector<Symbol> block;
        std::vector<double> given;
        bool fits = false;
        Matrix<double> columns;   // with one to spare, since a band may reach past the last slot
        std::vector<int> shifts;  // the power of two that each column has been scaled by in all
        double offset = 0;
    };

    const Filled& filled(Pass pass) const { return filled_[static_cast<std::size_t>(pass)]; }
    const double* cells(Pass pass, std::size_t index) const { return filled(pass).columns[index].data(); }

    // Of P(x), in the scale of a forward and a backward column.
    int exponent(std::size_t forward, std::size_t backward) const {
        return total_exponent_ + filled(Pass::forward).shifts[forward] + filled(Pass::backward).shifts[backward];
    }

    template <class Value>
    Matrix<double> emission_table(double otherwise, Value value) const {
        Matrix<double> table(hmm().emitters.size(), slots_.first_silent, otherwise);
        for (std::size_t code = 0; code < table.rows(); ++code) {
            for (const auto& [k, weight] : hmm().emitters[code]) table[code][slots_.of_state[k]] = value(weight);
        }
        return table;
    }

    SparseTables tables_of(Pass pass) const {
        return layouts_[pass == Pass::backward ? 1 : 0].tables(
            weights_[static_cast<std::size_t>(pass)].data(),
            (pass == Pass::viterbi ? emission_nats_ : emissions_).cells().data());
    }

    bool fill(Pass pass, Filled& filled) {
        const bool backward = pass == Pass::backward;
        const std::size_t count = filled.block.size();
        const std::size_t first = backward ? count - 1 : 0;
        filled.columns.reshape(count + 1, slots_.width);
        filled.shifts.resize(count);
        const SparseWalk walk{&filled.block[first], filled.columns[first].data(), backward ? -1 : 1, count};
        for (std::size_t k = 0; k < hmm().states(); ++k)
            walk.columns[slots_.of_state[k]] =
                pass == Pass::viterbi ? filled.given[k] : scaling::from_nats(filled.given[k]);
        if (pass == Pass::viterbi) {
            kernels_.sweep_max(tables_of(pass), walk);
            return true;
        }
        const Underflow underflow = !bracketing_ ? Underflow::refuse
                                    : backward   ? Underflow::round_up
                                                 : Underflow::round_down;
        return kernels_.sweep_sum(tables_of(pass), walk, steps_per_scaling_, underflow, &filled.shifts[first]);
    }

    void sum_products(Block block, std::size_t i, std::span<const std::uint32_t> ends, double* sums) {
        kernels_.sum_products(cells(Pass::forward, i), cells(Pass::backward, i), inverse_emissions_[block[i]].data(),
                              slots_.first_silent, ends.data(), ends.size(), products_.data(), sums);
    }

    SparseKernels kernels_;
    bool bracketing_;
    std::size_t steps_per_scaling_;
    SparseSlots slots_;
    std::array<SparseLayout, 2> layouts_;           // forward and backward
    std::array<AlignedVector<double>, 3> weights_;  // per pass
    Matrix<double> emission_nats_;                  // [code][slot]
    Matrix<double> emissions_;
    Matrix<double> inverse_emissions_;

    std::array<Filled, 3> filled_;
    double inverse_total_ = 0;  // of P(x)'s mantissa
    int total_exponent_ = 0;
    AlignedVector<double> products_;
    Matrix<double> by_label_;
    AlignedVector<double> pairs_;
    Matrix<double> emitted_;  // all 0 between blocks
};

}  // namespace

std::unique_ptr<Sweeper> make_sparse_sweeper(const CompiledHmm& hmm, Isa isa, bool bracketing) {
    return std::make_unique<SparseSweeper>(hmm, isa, bracketing);
}

}  // namespace trellis
