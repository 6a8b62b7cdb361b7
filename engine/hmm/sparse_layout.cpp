#include "hmm/sparse_layout.hpp"

#include <algorithm>

namespace trellis {
namespace {

constexpr std::uint32_t tile = SparseTables::tile;
constexpr std::ptrdiff_t fewest_in_band = 3;

std::uint32_t in_whole_tiles(std::uint32_t slots) { return (slots + tile - 1) / tile * tile; }

}  // namespace

SparseSlots::SparseSlots(const CompiledHmm& hmm) : of_state(hmm.states()), label_ends(hmm.labels.size()) {
    std::vector<std::vector<State>> by_label(hmm.labels.size());
    for (State k = 0; k < hmm.forward.terminal(); ++k) {
        if (!hmm.is_silent(k)) by_label[hmm.label_of[k]].push_back(k);
    }
    std::uint32_t slot = tile;
    for (std::size_t label = 0; label < by_label.size(); ++label) {
        for (const State k : by_label[label]) of_state[k] = slot++;
        label_ends[label] = slot;
    }
    first_silent = slot = in_whole_tiles(slot);
    for (const State k : hmm.forward.silent) of_state[k] = slot++;
    width = in_whole_tiles(slot);
}

SparseLayout::SparseLayout(const Graph& graph, const SparseSlots& slots) : graph_(&graph), slots_(&slots) {
    const auto is_silent = [&](std::uint32_t slot) { return slot >= slots.first_silent; };
    std::vector<std::vector<Place>> tiles(slots.width / tile);
    std::vector<std::vector<Place>> strays(graph.terminal());
    for (State k = 0; k < graph.terminal(); ++k) {
        const std::uint32_t slot = slots.of_state[k];
        for (std::uint32_t edge = 0; edge < graph.into[k].size(); ++edge) {
            const State source = graph.into[k][edge].source;
            if (source == graph.terminal()) continue;
            const Place place{k, edge, slots.of_state[source]};
            (is_silent(slot) && is_silent(place.source_slot) ? strays[k] : tiles[slot / tile]).push_back(place);
        }
    }
    for (std::vector<Place>& edges : tiles) add_tile(std::move(edges), strays);
    for (State k = 0; k < graph.terminal(); ++k) {
        if (!is_silent(slots.of_state[k]) && !strays[k].empty()) add_strays(k, strays[k]);
    }
    for (std::uint32_t before = 0; const State k : graph.silent) {
        const auto link = std::ranges::find(strays[k], std::exchange(before, slots.of_state[k]), &Place::source_slot);
        if (link == strays[k].end())
            stray_sources_.push_back(0);
        else
            std::iter_swap(link, strays[k].begin());
        add_strays(k, strays[k]);
    }
}

void SparseLayout::add_tile(std::vector<Place> edges, std::vector<std::vector<Place>>& strays) {
    const auto lane_of = [&](const Place& place) { return slots_->of_state[place.target] % tile; };
    const auto first_source = [&](const Place& place) { return place.source_slot - lane_of(place); };
    std::ranges::stable_sort(edges, {}, first_source);
    for (auto first = edges.begin(); first != edges.end();) {
        const std::uint32_t source = first_source(*first);
        const auto end = std::ranges::upper_bound(first, edges.end(), source, {}, first_source);
        const bool is_band = end - first >= fewest_in_band;
        for (; first != end; ++first) {
            first->weight = first_stray_weight() + lane_of(*first);
            (is_band ? places_ : strays[first->target]).push_back(*first);
        }
        if (is_band) band_sources_.push_back(source);
    }
    band_ends_.push_back(static_cast<std::uint32_t>(band_sources_.size()));
}

void SparseLayout::add_strays(State target, std::span<const Place> edges) {
    for (Place place : edges) {
        place.weight = weight_count();
        places_.push_back(place);
        stray_sources_.push_back(place.source_slot);
    }
    targets_.push_back({slots_->of_state[target], static_cast<std::uint32_t>(stray_sources_.size())});
}

SparseTables SparseLayout::tables(const double* weights, const double* emissions) const {
    return {.first_silent = slots_->first_silent,
            .width = slots_->width,
            .band_ends = band_ends_.data(),
            .band_sources = band_sources_.data(),
            .targets = targets_.data(),
            .first_silent_target = targets_.size() - graph_->silent.size(),
            .target_count = targets_.size(),
            .stray_sources = stray_sources_.data(),
            .first_stray_weight = first_stray_weight(),
            .weights = weights,
            .emissions = emissions};
}

}  // namespace trellis
