#pragma once

#include "core/fields.hpp"

namespace trellis {

// threshold:  any link joins two groups.
// tree:       groups join, the most linked first, while at least a third of the pairs between them are linked.
// reciprocal: only links between best hits of each other, in different proteomes, count.
TRELLIS_ENUM(Linkage, threshold, tree, reciprocal)

struct Link {
    std::uint32_t from;
    std::uint32_t to;
    double bits;
};

// Per sequence, its proteome. Returns the groups, the largest first; a sequence without links is a group of its own.
std::vector<std::vector<std::uint32_t>> group_by_links(std::span<const std::uint32_t> proteomes,
                                                       std::vector<Link> links, Linkage linkage);

}  // namespace trellis
