#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sequence/alphabet.hpp"

namespace trellis {

using State = std::uint16_t;

inline constexpr std::size_t max_states = 4096;
inline constexpr std::string_view gap_label = "gap";

struct Transition {
    State to = 0;
    double probability = 0;
};

// Where the user put a state on the diagram, as shares of its width and height.
struct Place {
    double x = 0;
    double y = 0;
};

struct HmmState {
    std::string name;
    std::string label;
    double start = 0;
    double end = 0;
    std::vector<Transition> to;  // ordered by target
    std::vector<double> emit;    // per symbol; empty for a silent state
    bool frozen_transitions = false;
    bool frozen_emissions = false;
    std::string tied;  // states that give the same word here are trained to the same emissions
    std::optional<Place> place;
    std::size_t line = 0;

    bool silent() const { return emit.empty(); }
    double transition(State target) const;
    void set_transition(State target, double probability);
};

// A model as written or edited, which may be invalid: see validation.hpp.
struct Hmm {
    std::string name;
    std::string description;
    Alphabet alphabet;
    std::vector<HmmState> states;
    bool has_end = false;
    bool rescale = true;
    bool frozen_start = false;

    std::optional<State> find_state(std::string_view state_name) const;
    std::vector<std::string> state_names() const;
    // Those of the emitting states, in order of first use.
    std::vector<std::string> labels() const;
};

// One of the model's probability distributions.
struct Row {
    enum class Kind : std::uint8_t { start, transitions, emissions };
    Kind kind = Kind::start;
    State state = 0;

    bool operator==(const Row&) const = default;
};

std::vector<Row> rows_of(const Hmm& hmm);
bool is_frozen(const Hmm& hmm, Row row);
// "the transitions of state F"
std::string describe(const Hmm& hmm, Row row);

// Calls visit(probability, name of the outcome) for each entry of a row.
template <class Model, class Visit>
void for_each_entry(Model& hmm, Row row, Visit visit) {
    if (row.kind == Row::Kind::start) {
        for (auto& state : hmm.states) visit(state.start, std::string_view(state.name));
        return;
    }
    auto& state = hmm.states[row.state];
    if (row.kind == Row::Kind::transitions) {
        for (auto& transition : state.to)
            visit(transition.probability, std::string_view(hmm.states[transition.to].name));
        if (hmm.has_end) visit(state.end, std::string_view("End"));
        return;
    }
    for (std::size_t i = 0; i < state.emit.size(); ++i)
        visit(state.emit[i], std::string_view(hmm.alphabet.symbols()[i]));
}

double row_sum(const Hmm& hmm, Row row);
// Scales a row to sum to 1. A row of zeros becomes uniform.
void normalise(Hmm& hmm, Row row);

}  // namespace trellis
