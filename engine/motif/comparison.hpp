#pragma once

#include "motif/motif.hpp"

namespace trellis {

struct Likeness {
    double similarity = 0;  // the correlation, times the share of both motifs' span that overlaps
    double correlation = 0;
    int offset = 0;  // where the query's first position lies on the (perhaps reversed) target, from 0
    std::uint32_t overlap = 0;
    bool minus = false;
};

// The best of all offsets, on both strands for DNA and RNA. The correlation is Pearson's, between the frequencies of
// the overlapping positions.
Likeness compare(const Motif& query, const Motif& target);

}  // namespace trellis
