#pragma once

#include "family/guide_tree.hpp"
#include "family/profile_pair.hpp"
#include "figure/figure.hpp"

namespace trellis {

// With the joins up to `reached` drawn as done. Each join is a target, whose `first` is its index.
Figure draw_guide_tree(std::span<const Join> tree, std::span<const std::string> names,
                       std::optional<std::size_t> reached, double width);

// One logo above the other, with each pair of columns' score between them. Each column is a target.
Figure draw_aligned_logos(const Profile& first, const Profile& second, const ProfilePair& pair, double width,
                          std::optional<std::size_t> selected);

// A profile's stacks alone, in rows.
Figure draw_compact_logo(const Profile& profile, double width);

}  // namespace trellis
