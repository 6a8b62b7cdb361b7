#include "sequence/segments.hpp"

#include <algorithm>
#include <array>

namespace trellis {

std::size_t Segments::index_at(std::uint32_t position) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, position) - starts.begin()) - 1;
}

void Segments::append(Label label, std::uint32_t count) {
    if (count == 0) return;
    if (labels.empty() || labels.back() != label) {
        starts.push_back(length);
        labels.push_back(label);
    }
    length += count;
}

void Segments::append(std::span<const Label> per_position) {
    constexpr std::size_t batch = 512;
    std::array<std::uint32_t, batch> new_starts{};
    std::array<Label, batch> new_labels{};
    while (!per_position.empty()) {
        const std::span<const Label> piece = per_position.first(std::min(batch, per_position.size()));
        per_position = per_position.subspan(piece.size());
        append(piece.front(), 1);
        // Written without a branch: labels can change at random.
        std::size_t found = 0;
        std::uint32_t position = length;
        for (std::size_t i = 1; i < piece.size(); ++i) {
            new_starts[found] = position++;
            new_labels[found] = piece[i];
            found += static_cast<std::size_t>(piece[i] != piece[i - 1]);
        }
        length = position;
        starts.insert(starts.end(), new_starts.data(), new_starts.data() + found);
        labels.insert(labels.end(), new_labels.data(), new_labels.data() + found);
    }
}

Segments Segments::overwritten(std::span<const Range> ranges, Label label) const {
    Segments result;
    const auto copy_until = [&](std::uint32_t end) {
        for_each_in({result.length, end}, [&](Range range, Label kept) { result.append(kept, range.size()); });
    };
    for (const Range range : ranges) {
        copy_until(range.first);
        result.append(label, range.size());
    }
    copy_until(length);
    return result;
}

std::vector<std::uint32_t> Segments::coverage(std::size_t label_count) const {
    std::vector<std::uint32_t> covered(label_count);
    for (std::size_t i = 0; i < size(); ++i) covered[labels[i]] += range(i).size();
    return covered;
}

}  // namespace trellis
