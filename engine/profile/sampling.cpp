#include "profile/sampling.hpp"

#include <cmath>

namespace trellis {

ProfileSampler::ProfileSampler(const Profile& profile) : name_(profile.name), chances_(profile.nats) {
    for (std::vector<double>* values : {&chances_.matches, &chances_.inserts, &chances_.moves}) {
        for (double& value : *values) value = std::exp(value);
    }
}

std::string ProfileSampler::path(Random& random) const {
    std::string path;
    NodeState state = NodeState::match;
    for (std::size_t node = 0; path.size() <= 100 * max_profile_length;) {
        state = node_states.at(random.choose(chances_.move(node, state)));
        if (state != NodeState::insert && node++ == chances_.length) return path;
        path += state == NodeState::delete_ ? '-'
                : state == NodeState::match ? chances_.letters[random.choose(chances_.match(node))]
                                            : to_lower(chances_.letters[random.choose(chances_.insert(node))]);
    }
    fail("{} has an insert state that is never left", name_);
}

}  // namespace trellis
