#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "hmm/compiled.hpp"

namespace trellis {

// The states that a path visits in order, silent ones included.
using Path = std::vector<State>;

// ln P(x, π) = ln P(π) + ln P(x | π)
struct PathProbability {
    double transitions = 0;
    double emissions = 0;

    double joint() const { return transitions + emissions; }
};

// Reads state names separated by spaces or commas, or run together where that is unambiguous: "FFL", "C+G+".
Path parse_path(const Hmm& hmm, std::string_view text);
std::string spell_path(const Hmm& hmm, std::span<const State> path);

// Throws unless the path has one emitting state per symbol.
PathProbability path_probability(const CompiledHmm& hmm, std::span<const Symbol> sequence, std::span<const State> path);

// The most probable way from one emitting state (or Begin) to the next (or End): any silent states, then `to` itself.
// No states if there is no way.
struct Route {
    Path states;
    double nats = log_zero;
};

Route best_route(const CompiledHmm& hmm, State from, State to);
// Fills in those routes.
Path with_silent_states(const CompiledHmm& hmm, std::span<const State> emitting);

struct Sample {
    PagedArray symbols;
    PagedArray states;  // the one that emitted each symbol
};

// Runs the model until it has emitted `length` symbols or reaches End.
Sample sample(const CompiledHmm& hmm, std::size_t length, Random& random);

Segments labels_along(const CompiledHmm& hmm, const PagedArray& states);

}  // namespace trellis
