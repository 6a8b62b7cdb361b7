#pragma once

#include "support.hpp"

namespace trellis::test {

inline Input twelve_nodes() { return text(">a\nMKWCHEYFDPRW\n>b\nMKWCHDYFDPKW\n>c\nMRWCHEYFNPRW\n"); }

inline ProfileSource source_of(Input profile, BuildOptions options = {}) {
    return {std::move(options), std::move(profile)};
}

inline Profile profile_from(Input profile, BuildOptions options = {}) {
    return result_of(LoadProfileRequest{source_of(std::move(profile), std::move(options))}).built.profile;
}

inline std::string profile_file(Input profile, ProfileFormat format = ProfileFormat::hmmer3,
                                BuildOptions options = {}) {
    ProfilesRequest request{source_of(std::move(profile), std::move(options))};
    request.format = format;
    return output_of(request);
}

// Plan7, with sharp emissions and transitions of any size.
inline Profile random_profile(Random& random, std::size_t length, AlphabetKind kind) {
    Profile profile{{"random"}, kind, ProfileTable::filled(length, join(Alphabet::standard(kind).symbols(), ""), 0)};
    ProfileTable& table = profile.nats;
    for (std::size_t node = 0; node <= length; ++node) {
        for (double& weight : table.match(node)) weight = node == 0 ? 0 : 0.01 + std::pow(random.uniform(), 6);
        std::ranges::copy(profile.background(), table.insert(node).begin());
        for (const Move move : {mm, mi, md, im, ii, dm, dd})
            table.move(node)[move] = 0.02 + random.uniform() * (move == mm ? 12 : 1);
        if (node == length) table.move(node)[md] = table.move(node)[dd] = 0;
        to_log_shares(table.match(node));
        to_log_shares(table.insert(node));
        for (const NodeState from : node_states) to_log_shares(table.move(node, from));
    }
    profile.summarise();
    return profile;
}

}  // namespace trellis::test
