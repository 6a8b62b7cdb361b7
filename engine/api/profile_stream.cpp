#include "api/profile_stream.hpp"

#include <algorithm>

#include "io/hmmer_file.hpp"
#include "io/sequence_file.hpp"
#include "profile/building.hpp"

namespace trellis {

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

}  // namespace trellis
