#include "figure/feature_tracks.hpp"

#include <algorithm>
#include <numeric>

namespace trellis {

std::vector<Track> feature_tracks(const Features& features) {
    constexpr std::size_t most_tracks = 5;
    std::vector<double> covered(features.kinds.size());
    for (std::size_t row = 0; row < features.rows(); ++row) {
        // These two span the whole entry.
        const std::string& kind = features.kinds[features.kind[row]];
        if (kind != "source" && kind != "CHAIN") covered[features.kind[row]] += features.range(row).size();
    }
    std::vector<std::size_t> order(covered.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t kind) { return covered[kind] == 0; });
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t kind) { return covered[kind]; });

    std::vector<Track> tracks;
    std::vector<std::size_t> track_of(covered.size());
    for (const std::size_t kind : order) {
        if (tracks.size() < most_tracks)
            tracks.push_back({features.kinds[kind], "", track::Spans{}});
        else
            tracks.back().title = "Other features";
        track_of[kind] = tracks.size() - 1;
    }
    for (std::size_t row = 0; row < features.rows(); ++row) {
        const std::uint32_t kind = features.kind[row];
        if (covered[kind] == 0) continue;
        auto& spans = std::get<track::Spans>(tracks[track_of[kind]].data);
        const std::string& name = features.names[features.feature[row]];
        const bool mixed = order.size() > most_tracks && track_of[kind] + 1 == most_tracks;
        spans.strands.at(features.minus[row])
            .push_back({features.range(row), std::string_view(name.empty() && mixed ? features.kinds[kind] : name)});
    }
    for (Track& track : tracks) {
        for (std::vector<track::Span>& strand : std::get<track::Spans>(track.data).strands)
            std::ranges::stable_sort(
                strand, {}, [](const track::Span& span) { return std::pair(span.range.first, ~span.range.end); });
    }
    return tracks;
}

}  // namespace trellis
