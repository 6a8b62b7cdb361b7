#pragma once

#include "core/fields.hpp"
#include "core/matrix.hpp"

namespace trellis {

// Nodes below the number of leaves are leaves; join n makes the node after them and the earlier joins.
struct Join {
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    double distance = 0;
    TRELLIS_FIELDS(Join, left, right, distance)
};

// Joins the two nearest groups, again and again. A group's distance is the mean of its two parts'.
std::vector<Join> guide_tree(Matrix<float> distances);

std::vector<std::uint32_t> leaves_under(std::span<const Join> tree, std::uint32_t node);

// Each branch's length, shared among the leaves under it (Thompson, Higgins and Gibson 1994). They sum to 1.
std::vector<float> tree_weights(std::span<const Join> tree);

}  // namespace trellis
