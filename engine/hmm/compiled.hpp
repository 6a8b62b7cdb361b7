#pragma once

#include <span>
#include <vector>

#include "core/semiring.hpp"
#include "hmm/model.hpp"
#include "sequence/segments.hpp"

namespace trellis {

struct Edge {
    State source = 0;
    Weight weight;
};

// The transitions as one direction of reading sees them. Its nodes are the states and then `terminal`: as a source,
// where reading starts (Begin going forward, End going backward); as a target, where it stops.
struct Graph {
    std::vector<std::vector<Edge>> into;  // per node, ordered by source
    std::vector<State> silent;            // in the order they can be computed

    State terminal() const { return static_cast<State>(into.size() - 1); }
};

struct Emitter {
    State state = 0;
    Weight weight;
};

// A valid model, arranged for the recurrences. Without an End state, any emitting state may be last.
struct CompiledHmm {
    explicit CompiledHmm(Hmm valid);

    std::size_t states() const { return model.states.size(); }
    std::size_t nodes() const { return states() + 1; }
    bool is_silent(State node) const { return node < states() && model.states[node].silent(); }
    Weight emission(State state, Symbol code) const;
    std::size_t transition_count() const;

    Hmm model;
    Graph forward;
    Graph backward;
    std::vector<std::vector<Emitter>> emitters;  // per code of the alphabet: the states that can emit it, in order
    std::vector<std::string> labels;
    std::vector<Label> label_of;  // per state
};

}  // namespace trellis
