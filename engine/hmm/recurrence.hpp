#pragma once

// The one recurrence of an HMM (Durbin et al. 1998, chapter 3). With ⊕ = max it is Viterbi, with ⊕ = + it is forward,
// and on the backward graph, reading from the last symbol, it gives e_k(x_i) · b_i(k).
//
//   emitting k:  u_i(k) = e_k(x_i) · ⊕_j u_{i−1}(j) · a_jk
//   silent k:    u_i(k) =            ⊕_j u_i(j)     · a_jk
//   u_0(terminal) = 1;    total = ⊕_j u_L(j) · a_j,terminal

#include <algorithm>
#include <span>
#include <vector>

#include "hmm/compiled.hpp"

namespace trellis {

template <class Ring>
double arrive(std::span<const Edge> edges, std::span<const double> column) {
    double total = Ring::zero;
    for (const Edge& edge : edges)
        total = Ring::plus(total, Ring::times(column[edge.source], Ring::value(edge.weight)));
    return total;
}

template <class Ring>
void settle_silent(const Graph& graph, std::span<double> column) {
    for (const State k : graph.silent) column[k] = arrive<Ring>(graph.into[k], column);
}

template <class Ring>
void advance(const Graph& graph, std::span<const Emitter> emitters, std::span<const double> previous,
             std::span<double> next) {
    std::ranges::fill(next, Ring::zero);
    for (const auto& [k, emission] : emitters)
        next[k] = Ring::times(Ring::value(emission), arrive<Ring>(graph.into[k], previous));
    settle_silent<Ring>(graph, next);
}

// The column in which `source` alone has been reached: with the terminal, column 0.
template <class Ring>
std::vector<double> unit_column(const Graph& graph, State source) {
    std::vector<double> column(graph.into.size(), Ring::zero);
    column[source] = Ring::one;
    settle_silent<Ring>(graph, column);
    return column;
}

template <class Ring>
double finish(const Graph& graph, std::span<const double> column) {
    return arrive<Ring>(graph.into.back(), column);
}

}  // namespace trellis
