#include "hmm/paths.hpp"

#include <algorithm>

#include "hmm/back_pointers.hpp"
#include "hmm/recurrence.hpp"

namespace trellis {

Path parse_path(const Hmm& hmm, std::string_view text) {
    std::string_view unread;
    Path path = read_names(text, hmm.state_names(), unread);
    if (!unread.empty())
        fail("step {} of the path, at '{}', is not a state of the model", path.size() + 1, shortened(unread, 12));
    return path;
}

std::string spell_path(const Hmm& hmm, std::span<const State> path) {
    const bool spaced =
        std::ranges::any_of(hmm.states, [](const HmmState& state) { return character_count(state.name) > 1; });
    std::string text;
    for (const State k : path) text += (spaced && !text.empty() ? " " : "") + hmm.states[k].name;
    return text;
}

// P(x, π) = a_begin,π1 · Π_i e_πi(x_i) · a_πi,πi+1, the last step going to End if there is one
PathProbability path_probability(const CompiledHmm& hmm, std::span<const Symbol> sequence,
                                 std::span<const State> path) {
    const auto emitting =
        static_cast<std::size_t>(std::ranges::count_if(path, [&](State k) { return !hmm.is_silent(k); }));
    if (emitting != sequence.size() || path.empty()) {
        fail("the path has {} but the sequence has {}", counted(emitting, "emitting state"),
             counted(sequence.size(), "symbol"));
    }
    const std::vector<HmmState>& states = hmm.model.states;
    PathProbability probability{std::log(states[path.front()].start), 0};
    for (std::size_t step = 0, position = 0; step < path.size(); ++step) {
        if (step > 0) probability.transitions += std::log(states[path[step - 1]].transition(path[step]));
        if (!hmm.is_silent(path[step])) probability.emissions += hmm.emission(path[step], sequence[position++]).nats;
    }
    if (hmm.model.has_end) probability.transitions += std::log(states[path.back()].end);
    return probability;
}

Route best_route(const CompiledHmm& hmm, State from, State to) {
    const std::vector<double> reached = unit_column<MaxLog>(hmm.forward, from);
    Route route{{}, arrive<MaxLog>(hmm.forward.into[to], reached)};
    if (route.nats == log_zero) return route;
    BackPointers pointers(hmm);
    pointers.look_at(reached);
    route.states = {to};
    for (State k = pointers.source(to); k != from; k = pointers.source(k)) route.states.push_back(k);
    std::ranges::reverse(route.states);
    return route;
}

Path with_silent_states(const CompiledHmm& hmm, std::span<const State> emitting) {
    if (hmm.forward.silent.empty()) return {emitting.begin(), emitting.end()};
    const State terminal = hmm.forward.terminal();
    Path path;
    for (std::size_t i = 0; i <= emitting.size(); ++i) {
        const State next = i < emitting.size() ? emitting[i] : terminal;
        const Path route = best_route(hmm, i > 0 ? emitting[i - 1] : terminal, next).states;
        path.insert(path.end(), route.begin(), route.empty() ? route.end() : route.end() - 1);
        if (next != terminal) path.push_back(next);
    }
    return path;
}

Sample sample(const CompiledHmm& hmm, std::size_t length, Random& random) {
    const State terminal = hmm.forward.terminal();
    std::vector<std::vector<State>> targets(hmm.nodes());
    std::vector<std::vector<double>> chances(hmm.nodes());
    for (std::size_t k = 0; k < hmm.nodes(); ++k) {
        for (const auto& [target, weight] : hmm.backward.into[k]) {
            if (target == terminal && !hmm.model.has_end) continue;
            targets[k].push_back(target);
            chances[k].push_back(weight.probability);
        }
    }
    Sample result{PagedArray(hmm.emitters.size()), PagedArray(hmm.states())};
    std::vector<Symbol> symbols;
    std::vector<State> states;
    const auto flush = [&] {
        result.symbols.append<Symbol>(symbols);
        result.states.append<State>(states);
        symbols.clear();
        states.clear();
    };
    for (State k = terminal; result.symbols.size() + symbols.size() < length;) {
        k = targets[k][random.choose(chances[k])];
        if (k == terminal) break;
        if (hmm.is_silent(k)) continue;
        symbols.push_back(static_cast<Symbol>(random.choose(hmm.model.states[k].emit)));
        states.push_back(k);
        if (symbols.size() == 4096) flush();
    }
    flush();
    return result;
}

Segments labels_along(const CompiledHmm& hmm, const PagedArray& states) {
    constexpr std::size_t block_length = 4096;
    const bool relabel = hmm.labels.size() != hmm.states();
    const auto for_each_block = [&](auto visit) {
        for (std::size_t first = 0; first < states.size(); first += block_length) {
            std::vector<Label> block = states.slice(first, std::min(block_length, states.size() - first));
            if (relabel) {
                for (Label& value : block) value = hmm.label_of[value];
            }
            visit(block);
        }
    };
    Segments segments;
    if (!relabel) {  // there may be millions, and growing the lists would cost more than counting
        std::size_t most = 0;
        for_each_block([&](std::span<const Label> block) {
            std::uint16_t runs = 1;
            for (std::size_t i = 1; i < block.size(); ++i) runs += static_cast<std::uint16_t>(block[i] != block[i - 1]);
            most += runs;
        });
        segments.starts.reserve(most);
        segments.labels.reserve(most);
    }
    for_each_block([&](std::span<const Label> block) { segments.append(block); });
    return segments;
}

}  // namespace trellis
