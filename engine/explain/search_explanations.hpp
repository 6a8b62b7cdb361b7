#pragma once

#include "explain/explanation.hpp"
#include "search/pipeline.hpp"

namespace trellis {

// From a hit's score to its E-value; with a domain, that domain's too.
Explanation explain_hit(const Findings& findings, const QueryHits& query, const ProfileHit& hit,
                        std::optional<std::size_t> domain);

// Which stage dropped a sequence, if any, and what it scores without the filters.
Explanation explain_outcome(const std::string& profile, const Entry& sequence, const FilterScores& scores,
                            const ProfileHit& unfiltered, const SearchOptions& options, double targets);

}  // namespace trellis
