#include "family/grouping.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace trellis {
namespace {

std::vector<Link> reciprocal_best(std::span<const std::uint32_t> proteomes, std::vector<Link> links) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Link> best;
    for (const Link& link : links) {
        Link& known = best.try_emplace({link.from, proteomes[link.to]}, link).first->second;
        if (link.bits > known.bits) known = link;
    }
    const auto is_best = [&](std::uint32_t from, std::uint32_t to) {
        const auto found = best.find({from, proteomes[to]});
        return found != best.end() && found->second.to == to;
    };
    std::erase_if(links, [&](const Link& link) {
        return proteomes[link.from] == proteomes[link.to] || !is_best(link.from, link.to) ||
               !is_best(link.to, link.from);
    });
    return links;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> group_by_links(std::span<const std::uint32_t> proteomes,
                                                       std::vector<Link> links, Linkage linkage) {
    if (linkage == Linkage::reciprocal) links = reciprocal_best(proteomes, std::move(links));
    std::vector<std::vector<std::uint32_t>> groups;
    for (std::uint32_t i = 0; i < proteomes.size(); ++i) groups.push_back({i});
    std::vector<std::map<std::uint32_t, std::uint32_t>> linked_pairs(groups.size());
    for (const Link& link : links) {
        if (link.from != link.to) linked_pairs[link.from][link.to] = linked_pairs[link.to][link.from] = 1;
    }
    const auto share = [&](std::uint32_t a, std::uint32_t b) {
        return linked_pairs[a].at(b) / (static_cast<double>(groups[a].size()) * static_cast<double>(groups[b].size()));
    };
    std::priority_queue<std::tuple<double, double, std::uint32_t, std::uint32_t>> waiting;
    for (const Link& link : links) waiting.emplace(1, std::round(link.bits * 100), link.from, link.to);
    while (!waiting.empty()) {
        auto [stated, bits, a, b] = waiting.top();
        waiting.pop();
        if (!linked_pairs[a].contains(b)) continue;
        // A share that has fallen since waits its turn again.
        if (linkage == Linkage::tree && share(a, b) < stated) {
            if (3 * share(a, b) >= 1) waiting.emplace(share(a, b), bits, a, b);
            continue;
        }
        if (linked_pairs[a].size() < linked_pairs[b].size()) std::swap(a, b);
        std::ranges::copy(std::exchange(groups[b], {}), std::back_inserter(groups[a]));
        for (const auto& [other, count] : std::exchange(linked_pairs[b], {})) {
            linked_pairs[other].erase(b);
            if (other == a) continue;
            linked_pairs[other][a] = linked_pairs[a][other] += count;
            if (linkage != Linkage::tree || 3 * share(a, other) >= 1) waiting.emplace(share(a, other), 0, a, other);
        }
    }
    std::erase_if(groups, [](const std::vector<std::uint32_t>& group) { return group.empty(); });
    for (std::vector<std::uint32_t>& group : groups) std::ranges::sort(group);
    std::ranges::sort(groups, {},
                      [](const std::vector<std::uint32_t>& group) { return std::pair(-std::ssize(group), group[0]); });
    return groups;
}

}  // namespace trellis
