#pragma once

#include "core/matrix.hpp"
#include "hmm/compiled.hpp"
#include "hmm/sparse_kernel.hpp"

namespace trellis {

// Where each state stands in a column (see SparseTables). States of one label are neighbours, which makes bands of a
// profile's interleaved states.
struct SparseSlots {
    explicit SparseSlots(const CompiledHmm& hmm);

    std::vector<std::uint32_t> of_state;
    std::vector<std::uint32_t> label_ends;
    std::size_t first_silent = 0;
    std::size_t width = 0;
};

// One direction's transitions as bands and strays. Those from and to the terminal are left out.
class SparseLayout {
public:
    SparseLayout(const Graph& graph, const SparseSlots& slots);

    // Calls visit(target, the edge's index among the target's, its index among the weights).
    template <class Visit>
    void for_each_edge(Visit visit) const {
        for (const Place& place : places_) visit(place.target, place.edge, place.weight);
    }

    template <class Ring>
    AlignedVector<double> weights() const {
        AlignedVector<double> values(weight_count(), Ring::zero);
        for (const Place& place : places_)
            values[place.weight] = Ring::value(graph_->into[place.target][place.edge].weight);
        return values;
    }
    std::size_t weight_count() const { return first_stray_weight() + stray_sources_.size(); }

    SparseTables tables(const double* weights, const double* emissions) const;

private:
    struct Place {
        State target;
        std::uint32_t edge;
        std::uint32_t source_slot;
        std::size_t weight = 0;
    };

    std::size_t first_stray_weight() const { return band_sources_.size() * SparseTables::tile; }
    // Takes the edges that form bands, and adds the others to their targets' strays.
    void add_tile(std::vector<Place> edges, std::vector<std::vector<Place>>& strays);
    void add_strays(State target, std::span<const Place> edges);

    const Graph* graph_;
    const SparseSlots* slots_;
    std::vector<Place> places_;
    std::vector<std::uint32_t> band_ends_;
    std::vector<std::uint32_t> band_sources_;
    std::vector<SparseTables::Target> targets_ = {{0, 0}};
    std::vector<std::uint32_t> stray_sources_;
};

}  // namespace trellis
