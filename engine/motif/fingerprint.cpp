#include "motif/fingerprint.hpp"

#include <algorithm>

#include "core/semiring.hpp"
#include "motif/logo.hpp"

namespace trellis {

std::vector<Range> find_blocks(const Motif& alignment, std::size_t shortest, std::size_t longest) {
    const std::vector<LogoStack> stacks =
        logo_stacks(alignment, {.background = uniform_background(alignment.alphabet())});
    std::vector<Range> waiting;
    for (std::uint32_t position = 0; position < stacks.size(); ++position) {
        if (stacks[position].occupancy < 0.9) continue;
        if (waiting.empty() || waiting.back().end != position) waiting.push_back({position, position});
        ++waiting.back().end;
    }
    std::vector<Range> blocks;
    while (!waiting.empty()) {
        const Range stretch = waiting.back();
        waiting.pop_back();
        if (stretch.size() <= std::max(longest, 2 * shortest)) {
            if (stretch.size() >= shortest)
                blocks.push_back({stretch.first, stretch.first + static_cast<std::uint32_t>(std::min<std::size_t>(
                                                                     stretch.size(), std::max(shortest, longest)))});
            continue;
        }
        const auto inner = std::span(stacks).subspan(stretch.first + shortest, stretch.size() - 2 * shortest);
        const auto cut =
            static_cast<std::uint32_t>(&*std::ranges::min_element(inner, {}, &LogoStack::information) - stacks.data());
        waiting.insert(waiting.end(), {{stretch.first, cut}, {cut + 1, stretch.end}});
    }
    std::ranges::reverse(blocks);
    return blocks;
}

Fingerprint::Fingerprint(const ScoreMatrix& whole, std::vector<Range> blocks) : blocks_(std::move(blocks)) {
    std::vector<double> cells;
    for (const Range block : blocks_)
        cells.insert(cells.end(), whole.bits[block.first].begin(), whole.bits[block.end - 1].end());
    joined_.bits = {cells.size() / whole.bits.columns(), whole.bits.columns()};
    std::ranges::copy(cells, joined_.bits.cells().begin());
}

// With d the letters skipped so far, S_b(d) = score of block b at that shift + max over d' ≤ d of S_{b−1}(d').
std::optional<Fingerprint::Match> Fingerprint::best_match(std::span<const Symbol> sequence) const {
    if (sequence.size() < joined_.width()) return std::nullopt;
    const std::size_t shifts = sequence.size() - joined_.width() + 1;
    std::vector<double> best(shifts);
    std::vector<std::vector<bool>> improves(blocks_.size(), std::vector<bool>(shifts));
    const auto score_at = [&](Range rows, std::size_t shift) {
        double score = 0;
        for (std::size_t row = rows.first; row < rows.end; ++row)
            score += sequence[row + shift] < joined_.bits.columns()
                         ? joined_.bits[row][sequence[row + shift]]
                         : std::ranges::min(joined_.bits[row]);  // so that a run of X or N is no hit
        return score;
    };
    Range rows;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        rows = {rows.end, rows.end + blocks_[block].size()};
        for (std::size_t shift = 0; shift < shifts; ++shift) {
            const double score = best[shift] + score_at(rows, shift);
            improves[block][shift] = shift == 0 || score > best[shift - 1] + tie_tolerance;
            best[shift] = improves[block][shift] ? score : best[shift - 1];
        }
    }
    Match match{best.back(), std::vector<std::uint32_t>(blocks_.size()), std::vector<double>(blocks_.size())};
    for (std::size_t block = blocks_.size(), shift = shifts - 1; block-- > 0; rows.end = rows.first) {
        rows.first = rows.end - blocks_[block].size();
        while (!improves[block][shift]) --shift;
        match.starts[block] = static_cast<std::uint32_t>(rows.first + shift);
        match.scores[block] = score_at(rows, shift);
    }
    return match;
}

// C(slack + blocks, blocks)
double Fingerprint::placements(std::size_t length) const {
    double ways = 1;
    for (std::size_t block = 1; block <= blocks_.size(); ++block)
        ways *= static_cast<double>(length - joined_.width() + block) / static_cast<double>(block);
    return ways;
}

}  // namespace trellis
