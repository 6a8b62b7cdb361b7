#include "hmm/dense_layout.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <type_traits>

#include "hmm/recurrence.hpp"

namespace trellis {

DenseLayout::DenseLayout(const CompiledHmm& hmm, std::size_t code_count) {
    std::map<std::vector<State>, std::size_t> known;
    for (std::size_t code = 0; code < code_count; ++code) {
        std::vector<State> states;
        for (const Emitter& emitter : hmm.emitters[code]) states.push_back(emitter.state);
        used_slots = std::max(used_slots, states.size());
        const auto [entry, is_new] = known.emplace(states, classes.size());
        if (is_new) classes.push_back(std::move(states));
        class_of.push_back(entry->second);
    }
    std::vector<State> emitting;
    for (State k = 0; k < hmm.forward.terminal(); ++k) {
        if (!hmm.is_silent(k)) emitting.push_back(k);
    }
    const auto padded = [](std::size_t slots) {
        return slots <= 8 ? std::max<std::size_t>(2, std::bit_ceil(slots)) : (slots + 7) / 8 * 8;
    };
    // One matrix for all is better where separate ones would be no narrower, or would not stay in the cache.
    constexpr std::size_t most_matrix_rows = 512;
    if (padded(used_slots) == padded(emitting.size()) ||
        classes.size() * padded(used_slots) > std::max(most_matrix_rows, 2 * emitting.size())) {
        used_slots = emitting.size();
        classes = {std::move(emitting)};
        std::ranges::fill(class_of, 0);
    }
    width = padded(used_slots);
    for (const std::size_t index : class_of) {
        source_offset.push_back(static_cast<std::uint32_t>(cell(index, 0, 0, 0)));
        target_offset.push_back(static_cast<std::uint32_t>(cell(0, index, 0, 0)));
    }
    slots_are_labels = hmm.labels.size() <= width;
    for (const std::vector<State>& states : classes) {
        for (std::size_t slot = 0; slot < states.size(); ++slot) slots_are_labels &= hmm.label_of[states[slot]] == slot;
    }
}

DenseTables DenseLayout::tables(const AlignedVector<double>& matrices, const AlignedVector<double>& emissions) const {
    return {width,           used_slots,      classes.size() == 1, source_offset.data(), target_offset.data(),
            matrices.data(), emissions.data()};
}

template <class Ring>
DenseParameters DenseParameters::of(const CompiledHmm& hmm, const DenseLayout& layout) {
    const auto stored = [](double nats) { return std::is_same_v<Ring, MaxLog> ? nats : std::exp(nats); };
    Matrix<double> folded(hmm.states(), hmm.states(), log_zero);
    for (State k = 0; k < hmm.forward.terminal(); ++k) {
        for (const Edge& edge : hmm.forward.into[k]) {
            if (edge.source < hmm.states()) folded[edge.source][k] = edge.weight.nats;
        }
    }
    for (State j = 0; j < hmm.forward.terminal() && !hmm.forward.silent.empty(); ++j) {
        if (hmm.is_silent(j)) continue;
        const std::vector<double> reached = unit_column<Ring>(hmm.forward, j);
        for (std::size_t k = 0; k < hmm.states(); ++k) folded[j][k] = arrive<Ring>(hmm.forward.into[k], reached);
    }

    DenseParameters parameters;
    parameters.matrices.assign(layout.matrix_cells(), stored(log_zero));
    parameters.transposed = parameters.matrices;
    double lowest_transition = 0;
    layout.for_each_cell([&](State from, State to, std::size_t cell, std::size_t transposed_cell) {
        const double nats = folded[from][to];
        if (nats > log_zero) lowest_transition = std::min(lowest_transition, nats);
        parameters.matrices[cell] = parameters.transposed[transposed_cell] = stored(nats);
    });

    parameters.emissions.assign(layout.class_of.size() * layout.width, stored(log_zero));
    double lowest_emission = 0;
    for (std::size_t code = 0; code < layout.class_of.size(); ++code) {
        double* slot = &parameters.emissions[code * layout.width];
        for (const State state : layout.states_of(static_cast<Symbol>(code))) {
            const double nats = hmm.emission(state, static_cast<Symbol>(code)).nats;
            if (nats > log_zero) lowest_emission = std::min(lowest_emission, nats);
            *slot++ = stored(nats);
        }
    }
    parameters.lowest_step_nats = lowest_transition + lowest_emission;
    return parameters;
}

template DenseParameters DenseParameters::of<MaxLog>(const CompiledHmm&, const DenseLayout&);
template DenseParameters DenseParameters::of<SumLog>(const CompiledHmm&, const DenseLayout&);

}  // namespace trellis
