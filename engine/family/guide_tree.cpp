#include "family/guide_tree.hpp"

#include <algorithm>

namespace trellis {

std::vector<Join> guide_tree(Matrix<float> distances) {
    std::vector<std::uint32_t> node_at(distances.rows());
    std::iota(node_at.begin(), node_at.end(), 0);
    std::vector<std::uint32_t> open = node_at;
    std::vector<Join> tree;
    while (open.size() > 1) {
        std::uint32_t a = open[0];
        std::uint32_t b = open[1];
        for (std::size_t i = 0; i < open.size(); ++i) {
            for (std::size_t j = i + 1; j < open.size(); ++j) {
                if (distances[open[i]][open[j]] < distances[a][b]) std::tie(a, b) = std::pair(open[i], open[j]);
            }
        }
        tree.push_back({node_at[a], node_at[b], distances[a][b]});
        node_at[a] = static_cast<std::uint32_t>(distances.rows() + tree.size() - 1);
        std::erase(open, b);
        for (const std::uint32_t other : open)
            distances[a][other] = distances[other][a] = (distances[a][other] + distances[b][other]) / 2;
    }
    return tree;
}

std::vector<std::uint32_t> leaves_under(std::span<const Join> tree, std::uint32_t node) {
    std::vector<std::uint32_t> leaves;
    for (std::vector<std::uint32_t> waiting = {node}; !waiting.empty();) {
        node = waiting.back();
        waiting.pop_back();
        if (node <= tree.size())
            leaves.push_back(node);
        else
            waiting.insert(waiting.end(), {tree[node - tree.size() - 1].right, tree[node - tree.size() - 1].left});
    }
    return leaves;
}

std::vector<float> tree_weights(std::span<const Join> tree) {
    std::vector<float> weights(tree.size() + 1, 1e-4F);
    for (const Join& join : tree) {
        for (const std::uint32_t child : {join.left, join.right}) {
            const std::vector<std::uint32_t> leaves = leaves_under(tree, child);
            const double branch = join.distance - (child > tree.size() ? tree[child - tree.size() - 1].distance : 0);
            for (const std::uint32_t leaf : leaves)
                weights[leaf] += static_cast<float>(std::max(branch, 0.0) / static_cast<double>(leaves.size()));
        }
    }
    const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float& weight : weights) weight /= total;
    return weights;
}

}  // namespace trellis
