#include "hmm/back_pointers.hpp"

#include <algorithm>
#include <numeric>

namespace trellis {

double BackPointers::value_through(const Edge& edge) const {
    if (slots_.empty()) return column_[edge.source] + edge.weight.nats;
    return edge.source < slots_.size() ? column_[slots_[edge.source]] + edge.weight.nats : log_zero;
}

State BackPointers::source(State target) {
    const Graph& graph = hmm_->forward;
    double best = log_zero;
    for (const Edge& edge : graph.into[target]) best = std::max(best, value_through(edge));
    State chosen = graph.terminal();
    for (const Edge& edge : graph.into[target]) {
        const bool tied = value_through(edge) >= best - tie_tolerance;
        if (tied && (chosen == graph.terminal() || origin(edge.source) < origin(chosen))) chosen = edge.source;
    }
    return chosen;
}

State BackPointers::emitting_source(State target) {
    State state = source(target);
    while (hmm_->is_silent(state) && origins_.empty()) state = source(state);
    return origin(state);
}

State BackPointers::origin(State state) {
    if (!hmm_->is_silent(state)) return state;
    if (origins_.empty()) {
        origins_.resize(hmm_->nodes());
        std::iota(origins_.begin(), origins_.end(), 0);
        for (const State k : hmm_->forward.silent) origins_[k] = origins_[source(k)];
    }
    return origins_[state];
}

}  // namespace trellis
