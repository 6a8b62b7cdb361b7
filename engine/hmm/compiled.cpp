#include "hmm/compiled.hpp"

#include <algorithm>

#include "hmm/validation.hpp"

namespace trellis {

CompiledHmm::CompiledHmm(Hmm valid)
    : model(std::move(valid)), emitters(model.alphabet.code_count()), labels(model.labels()) {
    forward.into.resize(nodes());
    backward.into.resize(nodes());
    forward.silent = silent_order(model);
    backward.silent.assign(forward.silent.rbegin(), forward.silent.rend());

    const State terminal = forward.terminal();
    const auto connect = [&](State from, State to, double probability) {
        if (probability <= 0) return;
        const Weight weight = Weight::of(probability);
        forward.into[to].push_back({from, weight});
        backward.into[from].push_back({to, weight});
    };
    for (State k = 0; k < terminal; ++k) {
        const HmmState& state = model.states[k];
        for (const Transition& transition : state.to) connect(k, transition.to, transition.probability);
        connect(k, terminal, model.has_end ? state.end : state.silent() ? 0 : 1);
        label_of.push_back(
            state.silent() ? 0 : static_cast<Label>(std::ranges::find(labels, state.label) - labels.begin()));
        for (std::size_t code = 0; code < emitters.size() && !state.silent(); ++code) {
            double probability = 0;
            for (const Symbol member : model.alphabet.members(static_cast<Symbol>(code)))
                probability += state.emit[member];
            if (probability > 0) emitters[code].push_back({k, Weight::of(probability)});
        }
    }
    for (State k = 0; k < terminal; ++k) connect(terminal, k, model.states[k].start);
}

Weight CompiledHmm::emission(State state, Symbol code) const {
    const auto found = std::ranges::lower_bound(emitters[code], state, {}, &Emitter::state);
    return found != emitters[code].end() && found->state == state ? found->weight : Weight{};
}

std::size_t CompiledHmm::transition_count() const {
    std::size_t count = 0;
    for (const HmmState& state : model.states) count += state.to.size();
    return count;
}

}  // namespace trellis
