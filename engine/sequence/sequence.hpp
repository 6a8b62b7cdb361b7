#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/paged_array.hpp"
#include "sequence/alphabet.hpp"

namespace trellis {

inline constexpr std::size_t max_sequence_length = 1'000'000'000;

struct Sequence {
    std::string name;
    std::string description;
    PagedArray symbols;
    std::size_t line = 0;  // where its file introduces it
    std::string accession;

    std::size_t size() const { return symbols.size(); }
};

// Positions from 0, without `end`. Only what is shown to people counts from 1.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    std::uint32_t size() const { return end - first; }
    TRELLIS_FIELDS(Range, first, end)
};

// Runs of N (or X) so long that they carry no evidence.
std::vector<Range> find_gaps(const PagedArray& symbols, const Alphabet& alphabet);

// Adds one to counts[code] for each symbol.
void count_codes(const PagedArray& symbols, std::span<double> counts);

}  // namespace trellis
