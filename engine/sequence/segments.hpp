#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sequence/sequence.hpp"

namespace trellis {

using Label = std::uint16_t;

// A label for every position of a sequence, stored as runs.
struct Segments {
    std::vector<std::uint32_t> starts;
    std::vector<Label> labels;
    std::uint32_t length = 0;

    std::size_t size() const { return starts.size(); }
    Range range(std::size_t index) const { return {starts[index], index + 1 < size() ? starts[index + 1] : length}; }
    std::size_t index_at(std::uint32_t position) const;
    Label label_at(std::uint32_t position) const { return labels[index_at(position)]; }

    void append(Label label, std::uint32_t count);
    void append(std::span<const Label> per_position);

    // Calls visit(range, label) for the part of each segment that lies in `window`.
    template <class Visit>
    void for_each_in(Range window, Visit visit) const {
        if (window.first >= std::min(window.end, length)) return;
        for (std::size_t i = index_at(window.first); i < size() && starts[i] < window.end; ++i) {
            visit(Range{std::max(starts[i], window.first), std::min(range(i).end, window.end)}, labels[i]);
        }
    }

    // The same, but for `label` on each of the sorted ranges.
    Segments overwritten(std::span<const Range> ranges, Label label) const;

    // The number of positions under each label.
    std::vector<std::uint32_t> coverage(std::size_t label_count) const;
};

}  // namespace trellis
