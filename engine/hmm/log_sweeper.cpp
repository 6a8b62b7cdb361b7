#include <algorithm>
#include <array>

#include "hmm/back_pointers.hpp"
#include "hmm/recurrence.hpp"
#include "hmm/sweeper.hpp"

namespace trellis {
namespace {

// ξ(j → k) = f_i(j) · a_jk · e_k(x_{i+1}) · b_{i+1}(k) / P(x)
void count_between(const CompiledHmm& hmm, std::span<const double> before, std::span<const double> after,
                   Counts& counts) {
    // Each path takes exactly one transition into an emitting state or End here, so those sum to P(x).
    double total = log_zero;
    for (std::size_t k = 0; k < hmm.nodes(); ++k) {
        if (after[k] == log_zero || hmm.is_silent(static_cast<State>(k))) continue;
        total = log_add(total, arrive<SumLog>(hmm.forward.into[k], before) + after[k]);
    }
    for (std::size_t k = 0; k < hmm.nodes(); ++k) {
        if (after[k] == log_zero) continue;
        for (double* count = counts.transitions[k].data(); const Edge& edge : hmm.forward.into[k]) {
            if (before[edge.source] > log_zero)
                *count += std::exp(before[edge.source] + edge.weight.nats + after[k] - total);
            ++count;
        }
    }
}

class LogSweeper final : public Sweeper {
public:
    explicit LogSweeper(const CompiledHmm& hmm) : Sweeper(hmm) {}

    bool sweep(Pass pass, Block block, const Column& given) override {
        const bool backward = pass == Pass::backward;
        const Graph& graph = backward ? hmm().backward : hmm().forward;
        auto& [columns, offset] = filled_[static_cast<std::size_t>(pass)];
        columns.reshape(block.size(), hmm().nodes());
        offset = given.offset;
        std::ranges::copy(given.nats, columns[backward ? block.size() - 1 : 0].begin());
        for (std::size_t step = 1; step < block.size(); ++step) {
            const std::size_t i = backward ? block.size() - 1 - step : step;
            (pass == Pass::viterbi ? advance<MaxLog> : advance<SumLog>)(graph, hmm().emitters[block[i]],
                                                                        columns[backward ? i + 1 : i - 1], columns[i]);
        }
        return true;
    }

    Column column(Pass pass, Block /*block*/, std::size_t index) const override {
        const auto& [columns, offset] = filled_[static_cast<std::size_t>(pass)];
        return Column::of({columns[index].begin(), columns[index].end()}, offset);
    }

    void trace(Block block, std::span<State> path) override {
        BackPointers pointers(hmm());
        for (std::size_t i = block.size() - 1; i > 0; --i) {
            pointers.look_at(columns(Pass::viterbi)[i - 1]);
            path[i - 1] = pointers.emitting_source(path[i]);
        }
    }

    // P(π_i = k | x) = f_i(k) · b_i(k) / Σ_l f_i(l) · b_i(l)
    bool combine(Block block) override {
        posteriors_.reshape(block.size(), hmm().states());
        for (std::size_t i = 0; i < block.size(); ++i) {
            const std::span<double> posterior = posteriors_[i];
            double total = log_zero;
            for (const auto& [k, emission] : hmm().emitters[block[i]]) {
                posterior[k] = columns(Pass::forward)[i][k] + columns(Pass::backward)[i][k] - emission.nats;
                total = log_add(total, posterior[k]);
            }
            for (const Emitter& emitter : hmm().emitters[block[i]])
                posterior[emitter.state] = std::exp(posterior[emitter.state] - total);
        }
        return true;
    }

    const Matrix<double>& label_posteriors(Block block) override {
        by_label_.reshape(block.size(), hmm().labels.size());
        std::ranges::fill(by_label_.cells(), 0);
        for (std::size_t i = 0; i < block.size(); ++i) {
            for (const Emitter& emitter : hmm().emitters[block[i]])
                by_label_[i][hmm().label_of[emitter.state]] += posteriors_[i][emitter.state];
        }
        return by_label_;
    }

    void count(Block block, Counts& counts) override {
        for (std::size_t i = 1; i < block.size(); ++i) {
            count_between(hmm(), columns(Pass::forward)[i - 1], columns(Pass::backward)[i], counts);
            for (const Emitter& emitter : hmm().emitters[block[i]])
                counts.emissions[block[i]][emitter.state] += posteriors_[i][emitter.state];
        }
    }

private:
    struct Filled {
        Matrix<double> columns;
        double offset = 0;
    };

    const Matrix<double>& columns(Pass pass) const { return filled_[static_cast<std::size_t>(pass)].columns; }

    std::array<Filled, 3> filled_;
    Matrix<double> posteriors_;  // valid for the states that emit each position's symbol
    Matrix<double> by_label_;
};

}  // namespace

void count_crossing(const CompiledHmm& hmm, const Column& before, const Column& after, Counts& counts) {
    count_between(hmm, before.nats, after.nats, counts);
}

std::unique_ptr<Sweeper> make_log_sweeper(const CompiledHmm& hmm) { return std::make_unique<LogSweeper>(hmm); }

}  // namespace trellis
