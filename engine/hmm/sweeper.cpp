#include "hmm/sweeper.hpp"

#include <algorithm>

#include "hmm/recurrence.hpp"

namespace trellis {

Column Column::of(std::vector<double> nats, double offset) {
    const double largest = std::ranges::max(nats);
    if (largest > log_zero) {
        for (double& value : nats) value -= largest;
    }
    return {std::move(nats), offset + largest};
}

Counts::Counts(const CompiledHmm& hmm) : emissions(hmm.emitters.size(), hmm.states()) {
    for (const std::vector<Edge>& edges : hmm.forward.into) transitions.emplace_back(edges.size());
}

void Counts::add(const Counts& other) {
    const auto add_to = [](std::span<double> sums, std::span<const double> terms) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += terms[i];
    };
    for (std::size_t node = 0; node < transitions.size(); ++node) add_to(transitions[node], other.transitions[node]);
    add_to(emissions.cells(), other.emissions.cells());
}

void Sweeper::best_labels(Block block, std::span<Label> best) {
    const Matrix<double>& posteriors = label_posteriors(block);
    for (std::size_t i = 0; i < best.size(); ++i) {
        const std::span<const double> row = posteriors[i].first(hmm().labels.size());
        const double enough = std::ranges::max(row) - tie_tolerance;
        best[i] = static_cast<Label>(std::ranges::find_if(row, [&](double p) { return p >= enough; }) - row.begin());
    }
}

}  // namespace trellis
