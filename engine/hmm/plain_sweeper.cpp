#include <algorithm>
#include <array>
#include <type_traits>

#include "hmm/recurrence.hpp"
#include "hmm/scaling.hpp"
#include "hmm/sweeper.hpp"

namespace trellis {
namespace {

template <class Sum>
constexpr bool in_logs = std::is_same_v<Sum, SumLog>;

template <class Sum>
double ratio(double part, double whole) {
    return in_logs<Sum> ? std::exp(part - whole) : part / whole;
}

// ξ(j → k) = f_i(j) · a_jk · e_k(x_{i+1}) · b_{i+1}(k) / P(x)
template <class Sum>
void count_crossing(const CompiledHmm& hmm, std::span<const double> before, std::span<const double> after,
                    Counts& counts) {
    // Each path takes exactly one transition into an emitting state or End here, so those sum to P(x).
    double total = Sum::zero;
    for (std::size_t k = 0; k < hmm.nodes(); ++k) {
        if (after[k] == Sum::zero || hmm.is_silent(static_cast<State>(k))) continue;
        total = Sum::plus(total, Sum::times(arrive<Sum>(hmm.forward.into[k], before), after[k]));
    }
    for (std::size_t k = 0; k < hmm.nodes(); ++k) {
        if (after[k] == Sum::zero) continue;
        double* count = counts.transitions[k].data();
        for (const Edge& edge : hmm.forward.into[k]) {
            *count++ +=
                ratio<Sum>(Sum::times(Sum::times(before[edge.source], Sum::value(edge.weight)), after[k]), total);
        }
    }
}

template <class Sum>
class PlainSweeper final : public Sweeper {
public:
    explicit PlainSweeper(const CompiledHmm& hmm) : Sweeper(hmm), weights_fit_(weights_fit(hmm)) {}

    bool sweep(Pass pass, Block block, const Column& given) override {
        return pass == Pass::viterbi ? fill<MaxLog>(pass, block, given) : fill<Sum>(pass, block, given);
    }

    Column column(Pass pass, Block /*block*/, std::size_t index) const override {
        const Filled& filled = filled_[static_cast<std::size_t>(pass)];
        std::vector<double> nats(filled.columns[index].begin(), filled.columns[index].end());
        if (pass == Pass::viterbi || in_logs<Sum>) return Column::of(std::move(nats), filled.offset);
        for (double& value : nats) value = std::log(value);
        return Column::of(std::move(nats), filled.offset - scaling::to_nats(filled.shifts[index]));
    }

    void trace(Block block, std::span<State> path) override {
        BackPointers pointers(hmm().forward);
        for (std::size_t i = block.size() - 1; i > 0; --i) {
            pointers.look_at(columns(Pass::viterbi)[i - 1]);
            path[i - 1] = pointers.emitting_source(path[i]);
        }
    }

    // P(π_i = k | x) = f_i(k) · b_i(k) / Σ_l f_i(l) · b_i(l)
    bool combine(Block block) override {
        posteriors_.reshape(block.size(), hmm().states());
        for (std::size_t i = 0; i < block.size(); ++i) {
            const std::span<const double> forward = columns(Pass::forward)[i];
            const std::span<const double> backward = columns(Pass::backward)[i];
            const std::span<double> posterior = posteriors_[i];
            double total = Sum::zero;
            for (const auto& [k, emission] : hmm().emitters[block[i]]) {
                posterior[k] = in_logs<Sum> ? forward[k] + backward[k] - emission.nats
                                            : forward[k] * backward[k] / emission.probability;
                total = Sum::plus(total, posterior[k]);
            }
            if (!in_logs<Sum> && !std::isfinite(total)) return false;
            for (const Emitter& emitter : hmm().emitters[block[i]])
                posterior[emitter.state] = ratio<Sum>(posterior[emitter.state], total);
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
            count_crossing<Sum>(hmm(), columns(Pass::forward)[i - 1], columns(Pass::backward)[i], counts);
            for (const Emitter& emitter : hmm().emitters[block[i]])
                counts.emissions[block[i]][emitter.state] += posteriors_[i][emitter.state];
        }
    }

private:
    struct Filled {
        Matrix<double> columns;
        std::vector<double> shifts;  // the power of two that each column has been scaled by in all
        double offset = 0;
    };

    // One step must not take a value from the lowest allowed to zero, where it would escape notice.
    static bool weights_fit(const CompiledHmm& hmm) {
        const auto fit = [](const auto& lists) {
            return std::ranges::all_of(lists, [](const auto& list) {
                return std::ranges::all_of(list, [](const auto& item) {
                    return item.weight.nats > -scaling::to_nats(scaling::headroom_bits);
                });
            });
        };
        return fit(hmm.forward.into) && fit(hmm.emitters);
    }

    const Matrix<double>& columns(Pass pass) const { return filled_[static_cast<std::size_t>(pass)].columns; }

    template <class Ring>
    bool fill(Pass pass, Block block, const Column& given) {
        constexpr bool scaled = std::is_same_v<Ring, SumReal>;
        if (scaled && !weights_fit_) return false;
        const bool backward = pass == Pass::backward;
        const Graph& graph = backward ? hmm().backward : hmm().forward;
        auto& [columns, shifts, offset] = filled_[static_cast<std::size_t>(pass)];
        columns.reshape(block.size(), hmm().nodes());
        shifts.resize(block.size());
        offset = given.offset;
        double shifted = 0;
        for (std::size_t step = 0; step < block.size(); ++step) {
            const std::size_t i = backward ? block.size() - 1 - step : step;
            if (step == 0) {
                std::ranges::transform(given.nats, columns[i].begin(),
                                       [](double nats) { return scaled ? scaling::from_nats(nats) : nats; });
            } else {
                advance<Ring>(graph, hmm().emitters[block[i]], columns[backward ? i + 1 : i - 1], columns[i]);
            }
            if constexpr (scaled) {
                const std::optional<int> shift = scaling::rescale(columns[i]);
                if (!shift) return false;
                shifts[i] = shifted += *shift;
            }
        }
        return true;
    }

    bool weights_fit_;
    std::array<Filled, 3> filled_;
    Matrix<double> posteriors_;  // valid for the states that emit each position's symbol
    Matrix<double> by_label_;
};

}  // namespace

void count_crossing(const CompiledHmm& hmm, const Column& before, const Column& after, Counts& counts) {
    count_crossing<SumLog>(hmm, before.nats, after.nats, counts);
}

std::unique_ptr<Sweeper> make_log_sweeper(const CompiledHmm& hmm) {
    return std::make_unique<PlainSweeper<SumLog>>(hmm);
}

std::unique_ptr<Sweeper> make_scaled_sweeper(const CompiledHmm& hmm) {
    return std::make_unique<PlainSweeper<SumReal>>(hmm);
}

}  // namespace trellis
