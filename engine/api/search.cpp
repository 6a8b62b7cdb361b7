#include "api/search.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "io/hmmer_file.hpp"
#include "io/sequence_file.hpp"
#include "profile/building.hpp"
#include "search/calibration.hpp"

namespace trellis {
namespace {

using Found = std::function<void(std::size_t, std::vector<Pipeline::Survivor>&)>;

struct Comparison {
    double search_space = 0;
    std::span<double> score_tally;
    std::function<void()> meanwhile;  // on one of the threads
    Progress progress;
};

// Pieces that are small enough to share out and to show progress by, and large enough to repay preparing a profile.
std::vector<Range> pieces_of(const Targets& targets, std::size_t profiles, unsigned threads) {
    const std::vector<std::uint32_t>& starts = targets.sequences.starts;
    const std::size_t residues =
        std::clamp<std::size_t>(threads > 1 ? starts.back() / (16 * threads / profiles + 1) : starts.back(), 20'000,
                                2'000'000) +
        1;
    std::vector<Range> pieces;
    for (std::uint32_t first = 0; first < targets.size(); first = pieces.back().end) {
        const auto end = std::lower_bound(starts.begin() + first + 1, starts.end() - 1, starts[first] + residues);
        pieces.push_back({first, static_cast<std::uint32_t>(end - starts.begin())});
    }
    return pieces;
}

void compare(std::span<Profile> profiles, const Targets& targets, const SearchOptions& options, unsigned threads,
             const Comparison& comparison, const Found& found) {
    const std::vector<Range> pieces = pieces_of(targets, std::max<std::size_t>(profiles.size(), 1), threads);
    const auto calibrated = [&](Profile& profile) {
        if (!profile.statistics) profile.statistics = calibrate(profile, options.seed);
    };
    if (pieces.size() > 1) parallel_for(profiles.size(), threads, [&](std::size_t p) { calibrated(profiles[p]); });
    std::vector<std::vector<Pipeline::Survivor>> survivors(profiles.size() * pieces.size());
    Matrix<double> tallies(survivors.size(), tallied_bits);
    parallel_for(survivors.size() + 1, threads, [&](std::size_t task) {
        if (task-- == 0) return comparison.meanwhile ? comparison.meanwhile() : void();
        Profile& profile = profiles[task / pieces.size()];
        calibrated(profile);
        if (threads == 1) comparison.progress("Searching", task, survivors.size());
        survivors[task] = Pipeline(profile, options)
                              .search(targets, pieces[task % pieces.size()], comparison.search_space, tallies[task]);
    });
    for (std::size_t task = 0; task < survivors.size(); ++task) {
        found(task / pieces.size(), survivors[task]);
        std::ranges::transform(comparison.score_tally, tallies[task], comparison.score_tally.begin(), std::plus{});
    }
}

// Profiles and sequences both come a batch at a time, so neither file is ever held whole. The profiles are read again
// for each batch of sequences, unless they fit in one.
class SearchJob {
public:
    SearchJob(const SearchRequest& request, Session& session)
        : request_(&request),
          session_(&session),
          scan_(request.program == SearchProgram::hmmscan),
          findings_{request.program,
                    (scan_ ? request.sequences : request.profiles).name,
                    (scan_ ? request.profiles : request.sequences).name,
                    request,
                    request.shard,
                    request.shards} {}

    Findings run() && {
        start_profiles();
        Group group = read_group();
        require_alphabet(request_->sequences, *first_profile_, *session_);
        LineReader lines = session_->read(request_->sequences);
        SequenceReader reader(lines, Alphabet::standard(first_profile_->alphabet), findings_.notes);
        Targets targets;
        Targets next_targets;
        for (read_targets(reader, group.is_last, targets);;) {
            if (scan_) {
                for (const Entry& entry : targets.entries) findings_.queries.push_back({entry});
            }
            next_targets.clear();
            const bool stays = group.is_last;
            for (bool last = false; !last;) {
                last = group.is_last;
                Group next_group;
                search(group, targets, [&] {
                    if (!last)
                        next_group = read_group(&targets);
                    else if (!sequences_ended_)
                        read_targets(reader, stays, next_targets);
                });
                if (!stays) group = std::move(next_group);
            }
            if (next_targets.size() == 0) break;
            std::swap(targets, next_targets);
            if (stays) continue;
            start_profiles();
            group = read_group();
        }
        findings_.targets = static_cast<double>(scan_ ? profiles_.count : sequences_.count);
        findings_.target_length = scan_ ? profiles_.length : sequences_.length;
        if (request_->shards == 1) judge(findings_);
        return std::move(findings_);
    }

private:
    struct Group {
        std::vector<Profile> profiles;
        std::vector<Entry> entries;
        bool is_last = false;
    };
    struct Seen {
        std::size_t count = 0;
        double length = 0;
    };

    bool is_mine(std::size_t target) const { return target % request_->shards == request_->shard; }

    void start_profiles() {
        profiles_ = {};
        stream_.emplace(*request_, *session_, first_profile_ ? repeated_notes_ : findings_.notes);
    }

    // A small group stays in the cache, and can be read while the one before is searched. Where a group takes long
    // anyway, a large one lets the progress be told. A pipe cannot be read again.
    Group read_group(const Targets* targets = nullptr) {
        const bool first = targets == nullptr;
        const bool long_work = session_->progress.listener && (first || targets->sequences.codes.size() > 100'000);
        const double most_nodes = request_->profiles.file == "-" ? INFINITY : long_work ? 100'000 : first ? 2000 : 8000;
        const bool screens =
            scan_ && !first && can_screen(*targets, Alphabet::standard(first_profile_->alphabet), *request_);
        Group group;
        for (double nodes = 0; nodes < most_nodes;) {
            bool wanted = !scan_ || is_mine(profiles_.count);
            std::optional<Profile> profile = stream_->next([&](const Profile& header) {
                if (wanted && screens && !stream_->match_chances().empty() &&
                    header.alphabet == first_profile_->alphabet)
                    wanted = is_worth_searching(header, stream_->match_chances(), *targets, *request_,
                                                findings_.score_tally);
                return wanted;
            });
            if ((group.is_last = !profile)) break;
            if (!first_profile_) first_profile_ = profile;
            if ((profile->alphabet == AlphabetKind::protein) != (first_profile_->alphabet == AlphabetKind::protein))
                throw Error(request_->profiles.name, 0,
                            std::format("{} and {} have different alphabets", first_profile_->name, profile->name));
            profiles_.length += static_cast<double>(profile->length());
            const auto index = static_cast<std::uint32_t>(profiles_.count++);
            if (!wanted) continue;
            nodes += static_cast<double>(profile->length()) + 10;
            group.entries.push_back(
                {profile->name, profile->accession, profile->description, profile->nats.length, index});
            group.profiles.push_back(std::move(*profile));
        }
        if (!first_profile_) throw Error(request_->profiles.name, 0, "there is no query here");
        return group;
    }

    void read_targets(SequenceReader& reader, bool profiles_stay, Targets& targets) {
        const std::size_t most_residues = profiles_stay ? 2'000'000 : 200'000'000;
        targets.sequences.codes.reserve(2'100'000);
        while (targets.sequences.codes.size() + 100 * targets.size() < most_residues) {
            std::optional<Sequence> sequence = reader.next();
            if ((sequences_ended_ = !sequence)) break;
            sequences_.length += static_cast<double>(sequence->size());
            if (const std::size_t index = sequences_.count++; scan_ || is_mine(index))
                targets.add(std::move(*sequence), index);
        }
    }

    void search(Group& group, const Targets& targets, std::function<void()> meanwhile) {
        for (const Entry& entry : group.entries) {
            if (!scan_ && entry.index == findings_.queries.size()) findings_.queries.push_back({entry});
        }
        const auto found = [&](std::size_t p, std::vector<Pipeline::Survivor>& survivors) {
            for (Pipeline::Survivor& survivor : survivors) {
                const Entry& sequence = targets.entries[survivor.index];
                QueryHits& query = findings_.queries[scan_ ? sequence.index : group.entries[p].index];
                keep(survivor, scan_ ? group.entries[p] : sequence, query);
            }
        };
        const auto seen = static_cast<double>(scan_ ? profiles_.count : sequences_.count);
        // Otherwise the host knows best how far the reading has come.
        const bool is_all = sequences_ended_ && group.is_last &&
                            sequences_.count <= (targets.size() + 1) * request_->shards &&
                            profiles_.count <= (group.profiles.size() + 1) * request_->shards;
        compare(group.profiles, targets, *request_, session_->threads,
                {seen, findings_.score_tally, std::move(meanwhile), is_all ? session_->progress : Progress{}}, found);
    }

    const SearchRequest* request_;
    Session* session_;
    bool scan_;
    Findings findings_;
    Notes repeated_notes_;
    std::optional<ProfileStream> stream_;
    std::optional<Profile> first_profile_;
    Seen profiles_;
    Seen sequences_;
    bool sequences_ended_ = false;
};

}  // namespace

struct ProfileStream::Readers {
    LineReader lines;
    std::optional<HmmerReader> profiles;
    std::optional<SequenceReader> sequences;
};

ProfileStream::ProfileStream(const SearchSubject& subject, Session& session, Notes& notes)
    : readers_(std::make_unique<Readers>(session.read(subject.profiles))) {
    if (subject.program >= SearchProgram::phmmer)
        require_alphabet(subject.profiles, Profile{{"made of a query"}}, session);
    if (subject.program >= SearchProgram::phmmer)
        readers_->sequences.emplace(readers_->lines, Alphabet::standard(AlphabetKind::protein), notes);
    else
        readers_->profiles.emplace(readers_->lines);
}

ProfileStream::~ProfileStream() = default;

std::optional<Profile> ProfileStream::next(const std::function<bool(const Profile&)>& wanted) {
    using enum HmmerReader::Detail;
    if (readers_->profiles)
        return readers_->profiles->next([&](const Profile& header) { return wanted(header) ? searchable : summary; });
    std::optional<Sequence> query = readers_->sequences->next();
    if (!query) return std::nullopt;
    Profile profile = profile_of_sequence(query->name, query->symbols.slice<std::uint8_t>(0, query->size()));
    profile.accession = query->accession;
    profile.description = query->description;
    return profile;
}

std::span<const float> ProfileStream::match_chances() const {
    return readers_->profiles ? readers_->profiles->match_chances() : std::span<const float>();
}

void require_alphabet(const Input& sequences, const Profile& profile, Session& session) {
    // A short protein may well be spelt with A, C, G and T alone.
    constexpr std::size_t convincing = 200;
    const std::string_view head = session.peek(sequences);
    const std::string letters = to_upper(letters_at_start(head));
    const auto is_common = [&](char base) {
        return 20 * static_cast<std::size_t>(std::ranges::count(letters, base)) > letters.size();
    };
    if (profile.alphabet != AlphabetKind::protein || letters.size() < convincing ||
        guess_alphabet(letters) == AlphabetKind::protein || !std::ranges::all_of(std::string_view("ACG"), is_common))
        return;
    throw Error(sequences.name, 0,
                std::format("this is DNA or RNA, but the profile {} is protein; find its genes first, or translate it",
                            profile.name));
}

void keep(Pipeline::Survivor& survivor, const Entry& target, QueryHits& query) {
    for (std::size_t stage = 0; stage < static_cast<std::size_t>(survivor.reached); ++stage) ++query.passed[stage];
    if (!survivor.hit) return;
    survivor.hit->target = target;
    query.hits.push_back(std::move(*survivor.hit));
}

void compare_all(std::span<Profile> profiles, const Targets& targets, const SearchOptions& options,
                 const Session& session, const Found& found) {
    compare(profiles, targets, options, session.threads,
            {static_cast<double>(targets.size()), {}, {}, session.progress}, found);
}

void check(const SearchOptions& options) {
    for (const double evalue :
         {options.evalue, options.domain_evalue, options.include_evalue, options.include_domain_evalue})
        require_within("an E-value threshold", evalue, 0, 1e300);
    for (const double p : {options.ungapped_p, options.viterbi_p, options.forward_p})
        require_within("a filter's P-value", p, 1e-300, 1);
    for (const auto& size : {options.targets, options.domain_targets})
        require_within("the number of targets", size.value_or(1), 1e-9, 1e300);
}

Findings run(const SearchRequest& request, Session& session) {
    check(request);
    require_within("the shard", request.shard, 0, request.shards - 1.0);
    if (request.program == SearchProgram::jackhmmer) fail("an iterated search is an operation of its own");
    if (request.shards > 1 && request.format != HitFormat::data && request.format != HitFormat::json)
        fail("a shard has no E-values until it is merged with the others, so it is written as JSON");
    Findings findings = SearchJob(request, session).run();
    write_findings(findings, request.format, session.output);
    if (request.format != HitFormat::data) findings.queries.clear();
    return findings;
}

}  // namespace trellis
