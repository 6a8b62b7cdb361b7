#pragma once

#include "hmm/compiled.hpp"

namespace trellis {

// The back-pointers into one Viterbi column. Of tied paths it takes the one whose last emitting state is listed first.
class BackPointers {
public:
    explicit BackPointers(const CompiledHmm& hmm) : hmm_(&hmm) {}

    // `slots`, if given, say where each state's value stands.
    void look_at(std::span<const double> column, std::span<const std::uint32_t> slots = {}) {
        column_ = column;
        slots_ = slots;
        origins_.clear();
    }

    // The state just before `target` on the best path; it may be silent.
    State source(State target);
    State emitting_source(State target);

private:
    double value_through(const Edge& edge) const;
    // The last emitting state on the best path to this one.
    State origin(State state);

    const CompiledHmm* hmm_;
    std::span<const double> column_;
    std::span<const std::uint32_t> slots_;
    std::vector<State> origins_;  // worked out for the whole column, but only if a tie calls for them
};

}  // namespace trellis
