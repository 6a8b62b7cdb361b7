#pragma once

#include "figure/figure.hpp"
#include "profile/as_hmm.hpp"

namespace trellis {

// Nodes `shown`, in rows that fit the width, with occupancy, insert probability and insert length under each stack, in
// the manner of Skylign (Wheeler, Clements and Finn 2014). Each stack is a target, whose `first` is its node.
Figure draw_profile_logo(const Profile& profile, Range shown, double width, std::optional<std::size_t> selected);

// One node's stack of letters, standing on the bottom of a box that is `high` bits tall.
void draw_node_stack(Figure& figure, const Profile& profile, std::size_t node, Box box, double high);
double tallest_stack(const Profile& profile);

// What a target of the diagram is: `first` is the node, and `second` one of these.
struct DiagramPart {
    NodeState state = NodeState::match;
    std::optional<std::size_t> letter;  // else its transitions

    std::uint32_t packed() const {
        return static_cast<std::uint32_t>(state) + 3 * static_cast<std::uint32_t>(letter ? *letter + 1 : 0);
    }
    static DiagramPart of(std::uint32_t packed) {
        return {node_states.at(packed % 3), packed < 3 ? std::nullopt : std::optional<std::size_t>(packed / 3 - 1)};
    }
};

struct DiagramDisplay {
    Range nodes;  // node 0 is Begin, and the one after the last is End
    std::vector<NodePlace> path;
    std::optional<std::pair<std::size_t, DiagramPart>> selected;
    bool emissions = true;
};

std::uint32_t diagram_nodes_fitting(double width);
// Delete states above, inserts between and matches below, with each transition's probability.
Figure draw_profile_diagram(const Profile& profile, const DiagramDisplay& display, double width);

// The states of a path (see as_path) that starts at a node; with `whole`, from Begin to End.
std::vector<NodePlace> places_of(std::string_view path, std::size_t node_from, bool whole);

}  // namespace trellis
