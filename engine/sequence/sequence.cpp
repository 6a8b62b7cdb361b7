#include "sequence/sequence.hpp"

namespace trellis {

std::vector<Range> find_gaps(const PagedArray& symbols, const Alphabet& alphabet) {
    constexpr std::uint32_t shortest_gap = 10;
    constexpr std::size_t block_length = 16'384;
    std::vector<Range> gaps;
    const std::optional<Symbol> unknown = alphabet.unknown();
    if (!unknown) return gaps;
    std::uint32_t run = 0;
    for (std::size_t first = 0; first < symbols.size(); first += block_length) {
        const auto block = symbols.slice<std::uint8_t>(first, std::min(block_length, symbols.size() - first));
        std::uint8_t highest = 0;
        for (const std::uint8_t code : block) highest = std::max(highest, code);
        if (highest < *unknown) {
            run = 0;
            continue;
        }
        for (std::size_t i = 0; i < block.size(); ++i) {
            const auto end = static_cast<std::uint32_t>(first + i + 1);
            run = block[i] == *unknown ? run + 1 : 0;
            if (run == shortest_gap) gaps.push_back({end - run, end});
            if (run > shortest_gap) gaps.back().end = end;
        }
    }
    return gaps;
}

void count_codes(const PagedArray& symbols, std::span<double> counts) {
    constexpr std::size_t block_length = 16'384;
    std::vector<std::uint32_t> tally(counts.size());
    for (std::size_t first = 0; first < symbols.size(); first += block_length) {
        for (const Symbol code : symbols.slice(first, std::min(block_length, symbols.size() - first))) ++tally[code];
    }
    for (std::size_t code = 0; code < counts.size(); ++code) counts[code] += tally[code];
}

}  // namespace trellis
