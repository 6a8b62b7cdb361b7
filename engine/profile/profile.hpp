#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/semiring.hpp"
#include "sequence/alignment.hpp"

namespace trellis {

inline constexpr std::size_t max_profile_length = 100'000;

// Node k has a match, an insert and a delete state. Node 0's match state is Begin, and it has no delete state.
TRELLIS_ENUM(NodeState, match, insert, delete_)
inline constexpr std::array node_states = {NodeState::match, NodeState::insert, NodeState::delete_};

// A transition, named by its two states. One into I stays in its node; the others lead to the next, or to End.
enum Move : std::uint8_t { mm, mi, md, im, ii, id, dm, di, dd };
inline constexpr std::size_t move_count = 9;

constexpr Move move_between(NodeState from, NodeState to) {
    return static_cast<Move>(3 * static_cast<unsigned>(from) + static_cast<unsigned>(to));
}

// "M3"; "Begin" for M0, and "End" for the match state after the last node.
std::string state_name(NodeState state, std::size_t node, std::size_t length);

// A number for each parameter of a profile, node by node from 0.
struct ProfileTable {
    std::uint32_t length = 0;
    std::string letters;
    std::vector<double> matches;
    std::vector<double> inserts;  // empty if only read for searching, which takes the background instead
    std::vector<double> moves;
    TRELLIS_FIELDS(ProfileTable, length, letters, matches, inserts, moves)

    static ProfileTable filled(std::size_t length, std::string letters, double value);

    auto match(this auto& table, std::size_t node) { return table.row(table.matches, node, table.letters.size()); }
    auto insert(this auto& table, std::size_t node) { return table.row(table.inserts, node, table.letters.size()); }
    auto move(this auto& table, std::size_t node) { return table.row(table.moves, node, move_count); }
    // The three transitions out of a state.
    auto move(this auto& table, std::size_t node, NodeState from) {
        return table.move(node).subspan(move_between(from, NodeState::match), node_states.size());
    }

    // Whether both states exist.
    bool has_move(std::size_t node, NodeState from, NodeState to) const {
        return (node > 0 || from != NodeState::delete_) && (node < length || to != NodeState::delete_);
    }

    template <class Values>
    static auto row(Values& values, std::size_t node, std::size_t width) {
        return std::span(values.data() + node * width, width);
    }
};

// How random sequences score, in bits (Eddy 2008): the modes of two Gumbel distributions, and where the exponential
// tail of forward scores would reach 1. All three share the slope λ.
struct ScoreStatistics {
    double ungapped_mode = 0;
    double viterbi_mode = 0;
    double forward_offset = 0;
    double lambda = 0;
    TRELLIS_FIELDS(ScoreStatistics, ungapped_mode, viterbi_mode, forward_offset, lambda)
};

struct Profile : FamilyLabel {
    AlphabetKind alphabet = AlphabetKind::protein;
    ProfileTable nats;  // natural logarithms of the probabilities
    // Each is empty, or has an entry per node from 1.
    std::string consensus;
    std::string reference;
    std::string mask;
    std::string structure;
    std::vector<std::uint32_t> columns;  // of the alignment, from 1

    std::vector<double> composition;  // the frequencies of the letters that it emits
    std::optional<ScoreStatistics> statistics;
    std::optional<std::uint32_t> sequences;
    std::optional<double> effective_sequences;
    std::optional<std::uint32_t> checksum;
    std::optional<std::uint32_t> longest_hit;
    std::vector<std::string> history;  // a file's DATE and COM lines
    TRELLIS_FIELDS(Profile, name, accession, description, gathering, trusted, noise, alphabet, nats, consensus,
                   reference, mask, structure, columns, composition, statistics, sequences, effective_sequences,
                   checksum, longest_hit, history)

    std::size_t length() const { return nats.length; }
    double chance(std::size_t node, Move move) const { return std::exp(nats.move(node)[move]); }
    Alphabet symbols() const { return Alphabet::of_letters(nats.letters); }
    // Swiss-Prot's frequencies for protein; else uniform.
    std::vector<double> background() const;
    // Without transitions between inserts and deletes, as HMMER's are.
    bool is_plan7() const;

    // Per node, the chance that a path from Begin to End takes its match state.
    std::vector<double> occupancy() const;
    // Of a match state against the background, in bits.
    double relative_entropy(std::size_t node) const;
    double mean_relative_entropy() const;
    // Works out the consensus and the composition, if they are empty.
    void summarise();
};

// Per node, the chance that a local alignment starts there; it may then end at any later node with weight 1.
std::vector<double> local_entries(const Profile& profile);

// ln of the chance that a background sequence has this length, if that is its mean length.
double null_length_nats(std::size_t length);

// Turns a row of weights into the logarithms of their shares. A row of zeros stays impossible.
void to_log_shares(std::span<double> row);

// Calls visit(state, node, letter) for each step of a path (see as_path).
template <class Visit>
void for_each_step(std::string_view path, Visit visit) {
    std::size_t node = 0;
    for (const char c : path) {
        if (!is_lower(c)) ++node;
        visit(is_lower(c) ? NodeState::insert : is_gap(c) ? NodeState::delete_ : NodeState::match, node, c);
    }
}

// "M1 D2 M3 I3"
std::string spell_profile_path(std::string_view path);

}  // namespace trellis
