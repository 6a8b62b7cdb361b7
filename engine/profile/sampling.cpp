#include "profile/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace trellis {

std::string sample_path(const Profile& profile, Random& random) {
    std::vector<double> chances;
    const auto draw = [&](std::span<const double> nats) {
        chances.resize(nats.size());
        std::ranges::transform(nats, chances.begin(), [](double value) { return std::exp(value); });
        return random.choose(chances);
    };
    std::string path;
    NodeState state = NodeState::match;
    for (std::size_t node = 0; path.size() <= 100 * max_profile_length;) {
        state = node_states.at(draw(profile.nats.move(node, state)));
        if (state != NodeState::insert && node++ == profile.length()) return path;
        path += state == NodeState::delete_ ? '-'
                : state == NodeState::match ? profile.nats.letters[draw(profile.nats.match(node))]
                                            : to_lower(profile.nats.letters[draw(profile.nats.insert(node))]);
    }
    fail("{} has an insert state that is never left", profile.name);
}

}  // namespace trellis
