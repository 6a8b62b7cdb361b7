#include "search/findings.hpp"

#include <algorithm>
#include <cmath>

namespace trellis {
namespace {

bool passes(double bits, double evalue, std::optional<double> least_bits, double most_evalue) {
    return least_bits ? bits >= *least_bits : evalue <= most_evalue;
}

void judge_domains(ProfileHit& hit, const SearchOptions& options, double targets, double domain_targets) {
    const std::optional<double> cutoff = hit.cutoff.transform([](Cutoff both) { return both.domain; });
    for (Domain& domain : hit.domains) {
        domain.independent_evalue = std::exp(domain.log_p) * targets;
        domain.conditional_evalue = std::exp(domain.log_p) * domain_targets;
        // Two envelopes that overlap may yield one alignment.
        const bool repeats = std::ranges::any_of(hit.domains, [&](const Domain& other) {
            return other.from == domain.from && other.to == domain.to &&
                   (other.bits > domain.bits || (other.bits == domain.bits && &other < &domain));
        });
        domain.reported = !repeats && passes(domain.bits, domain.conditional_evalue,
                                             cutoff ? cutoff : options.domain_bits, options.domain_evalue);
        domain.included = !repeats && hit.included &&
                          passes(domain.bits, domain.conditional_evalue, cutoff ? cutoff : options.include_domain_bits,
                                 options.include_domain_evalue);
    }
}

}  // namespace

void describe(Domain& domain, const Profile& profile) {
    std::array<double, 128> background_nats{};
    const std::vector<double> background = profile.background();
    for (std::size_t a = 0; a < background.size(); ++a) background_nats.at(a) = std::log(background[a]);
    for_each_step(domain.path, [&](NodeState state, std::size_t steps, char letter) {
        const std::size_t node = domain.node_from + steps - 1;
        const auto mark = [&](const std::string& marks, std::string& line) {
            if (!marks.empty()) line += state == NodeState::insert ? '.' : marks[node - 1];
        };
        mark(profile.consensus, domain.consensus);
        mark(profile.reference, domain.reference);
        mark(profile.structure, domain.structure);
        const std::size_t a = state == NodeState::match ? profile.nats.letters.find(letter) : std::string::npos;
        domain.similarity += a == std::string::npos                                ? ' '
                             : letter == to_upper(domain.consensus.back())         ? domain.consensus.back()
                             : profile.nats.match(node)[a] > background_nats.at(a) ? '+'
                                                                                   : ' ';
    });
}

void judge(Findings& findings) {
    const SearchOptions& options = findings.options;
    for (QueryHits& query : findings.queries) {
        for (ProfileHit& hit : query.hits) hit.evalue = std::exp(hit.log_p) * findings.search_space();
        const auto reaches = [](const ProfileHit& hit, std::optional<double> bits, double evalue) {
            return passes(hit.bits, hit.evalue, hit.cutoff ? hit.cutoff->sequence : bits, evalue);
        };
        std::erase_if(query.hits, [&](const ProfileHit& hit) { return !reaches(hit, options.bits, options.evalue); });
        // Rounded, so that the order is the same on every instruction set.
        std::ranges::sort(query.hits, {}, [](const ProfileHit& hit) {
            return std::tuple(std::round(hit.log_p * 1000), std::string_view(hit.target.name), hit.target.index);
        });
        query.domain_targets = options.domain_targets.value_or(static_cast<double>(query.hits.size()));
        for (ProfileHit& hit : query.hits) {
            hit.included = reaches(hit, options.include_bits, options.include_evalue);
            judge_domains(hit, options, findings.search_space(), query.domain_targets);
        }
    }
}

Findings merged(std::vector<Findings> shards) {
    if (shards.empty()) fail("there is nothing to merge");
    std::ranges::sort(shards, {}, &Findings::shard);
    Findings& whole = shards.front();
    const auto search_of = [](const Findings& part) {
        return std::tie(part.program, part.options, part.shards, part.targets, part.target_length);
    };
    for (std::size_t i = 0; i < shards.size(); ++i) {
        Findings& part = shards[i];
        if (search_of(part) != search_of(whole) ||
            !std::ranges::equal(part.queries, whole.queries, {}, &QueryHits::query, &QueryHits::query))
            fail("the shards are of different searches: their queries, databases or options differ");
        if (part.shard < i) fail("shard {} of {} is given twice", part.shard + 1, part.shards);
        if (part.shard > i) fail("shard {} of {} is missing", i + 1, part.shards);
        if (i == 0) continue;
        for (std::size_t q = 0; q < whole.queries.size(); ++q) {
            QueryHits& query = whole.queries[q];
            std::ranges::move(part.queries[q].hits, std::back_inserter(query.hits));
            std::ranges::transform(query.passed, part.queries[q].passed, query.passed.begin(), std::plus{});
        }
        std::ranges::transform(whole.score_tally, part.score_tally, whole.score_tally.begin(), std::plus{});
    }
    if (shards.size() != whole.shards) fail("shard {} of {} is missing", shards.size() + 1, whole.shards);
    whole.shards = 1;
    judge(whole);
    return std::move(whole);
}

Alignment included_paths(const QueryHits& query) {
    Alignment paths{{query.query.name, query.query.accession, query.query.description}};
    for (const ProfileHit& hit : query.hits) {
        for (const Domain& domain : hit.domains) {
            if (!domain.included) continue;
            const auto padded = [&](const std::string& line, char gap) {
                return std::string(domain.node_from - 1, gap) + line +
                       std::string(query.query.length - domain.node_to, gap);
            };
            paths.rows.push_back(
                {std::format("{}/{}-{}", hit.target.name, domain.from, domain.to),
                 "[subseq from] " + (hit.target.description.empty() ? hit.target.name : hit.target.description),
                 padded(domain.path, '-'), 0, padded(domain.confidence, '.')});
        }
    }
    return paths;
}

}  // namespace trellis
