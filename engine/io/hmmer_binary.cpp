// HMMER's binary format 3/f, as a little-endian machine writes it: sizes, probabilities as floats, and then the header.

#include <algorithm>
#include <cmath>

#include "io/hmmer_file.hpp"

namespace trellis {
namespace {

// The bits of a profile's flags.
enum class Has : std::uint8_t {
    description = 1,
    reference = 2,
    structure = 3,
    statistics = 7,
    map = 8,
    accession = 9,
    gathering = 10,
    trusted = 11,
    noise = 12,
    accessibility = 13,
    composition = 14,
    checksum = 15,
    consensus = 16,
    mask = 17
};

bool is_chance(float value) { return value >= 0 && value <= 1.0001F; }

class Record {
public:
    explicit Record(LineReader& bytes) : bytes_(&bytes) {}

    [[noreturn]] void fail() const {
        bytes_->fail_at(0,
                        "this binary profile file is damaged or cut short; press the library again, or use its text");
    }

    template <class T>
    void fill(std::span<T> values) {
        if (bytes_->read_bytes({reinterpret_cast<char*>(values.data()), values.size_bytes()}) != values.size_bytes())
            fail();
    }

    template <class T = std::uint32_t>
    T take() {
        T value{};
        fill(std::span(&value, 1));
        return value;
    }

    void read_sizes(Profile& profile) {
        flags_ = take();
        profile.nats.length = take();
        const std::uint32_t alphabet = take();
        if (profile.length() == 0 || profile.length() > max_profile_length || alphabet < 1 || alphabet > 3) fail();
        profile.alphabet = std::array{AlphabetKind::rna, AlphabetKind::dna, AlphabetKind::protein}.at(alphabet - 1);
        for (const std::string& letter : Alphabet::standard(profile.alphabet).symbols())
            profile.nats.letters += letter[0];
    }

    void read_header(Profile& profile) {
        profile.name = text();
        if (profile.name.empty()) fail();
        if (has(Has::accession)) profile.accession = text();
        if (has(Has::description)) profile.description = text();
        profile.reference = marks(Has::reference, profile.length());
        profile.mask = marks(Has::mask, profile.length());
        profile.consensus = marks(Has::consensus, profile.length());
        profile.structure = marks(Has::structure, profile.length());
        marks(Has::accessibility, profile.length());
        const std::string commands = text();
        if (const auto sequences = take<std::int32_t>(); sequences > 0) profile.sequences = sequences;
        if (const auto effective = take<float>(); effective >= 0) profile.effective_sequences = effective;
        if (const auto longest = take<std::int32_t>(); longest > 0) profile.longest_hit = longest;
        if (const std::string date = text(); !date.empty()) profile.history.push_back("DATE  " + date);
        for (std::size_t number = 0; const std::string_view command : split(commands, "\n"))
            profile.history.push_back(std::format("COM   [{}] {}", ++number, command));
        if (has(Has::map)) {
            take();
            profile.columns.resize(profile.length());
            fill(std::span(profile.columns));
        }
        if (const std::uint32_t checksum = take(); has(Has::checksum)) profile.checksum = checksum;
        read_scores(profile);
    }

private:
    bool has(Has flag) const { return (flags_ >> std::to_underlying(flag) & 1) != 0; }

    // Its length counts a closing zero.
    std::string text() {
        const std::uint32_t size = take();
        if (size > 10'000'000) fail();
        std::string read(size, '\0');
        fill(std::span(read));
        return read.substr(0, read.find('\0'));
    }

    std::string marks(Has flag, std::size_t length) {
        if (!has(flag)) return "";
        std::string read(length + 2, '\0');
        fill(std::span(read));
        return read.substr(1, length);
    }

    // The decimals that were pressed, so that a score on a cutoff falls on the same side of it.
    double decimal(double per_unit) {
        const auto value = take<float>();
        if (!std::isfinite(value)) fail();
        return std::round(value * per_unit) / per_unit;
    }

    void read_scores(Profile& profile) {
        ScoreStatistics statistics;
        for (double* place : {&statistics.ungapped_mode, &statistics.viterbi_mode, &statistics.forward_offset}) {
            *place = decimal(1e4);
            statistics.lambda = decimal(1e5);
        }
        if (has(Has::statistics) && profile.statistics.emplace(statistics).lambda <= 0) fail();
        for (const auto& [flag, cutoff] : {std::pair(Has::gathering, &profile.gathering),
                                           {Has::trusted, &profile.trusted},
                                           {Has::noise, &profile.noise}}) {
            if (const Cutoff read{decimal(100), decimal(100)}; has(flag)) *cutoff = read;
        }
        if (!has(Has::composition)) return;
        std::vector<float> shares(profile.nats.letters.size());
        fill(std::span(shares));
        if (!std::ranges::all_of(shares, is_chance)) fail();
        profile.composition.assign(shares.begin(), shares.end());
    }

    LineReader* bytes_;
    std::uint32_t flags_ = 0;
};

}  // namespace

std::optional<Profile> HmmerReader::next_binary(const std::function<Detail(const Profile&)>& detail) {
    Record record(*lines_);
    std::array<char, binary_profile_mark.size()> mark{};
    if (lines_->read_bytes(mark) == 0) return std::nullopt;
    if (!std::ranges::equal(mark, binary_profile_mark)) record.fail();
    Profile profile;
    record.read_sizes(profile);
    ProfileTable& nats = profile.nats;
    const std::size_t letters = nats.letters.size();
    const std::size_t nodes = profile.length() + 1;
    const std::size_t count = (2 * nodes - 1) * letters + nodes * listed_moves.size();
    if (chances_.size() < count) chances_.resize(count);
    const std::span<float> chances = std::span(chances_).first(count);
    record.fill(chances);
    record.read_header(profile);
    match_chances_ = chances.first((nodes - 1) * letters);
    const Detail wanted = detail(profile);
    if (wanted == Detail::summary) return profile;

    const auto log_of = [&](float chance) -> double {
        if (!is_chance(chance)) record.fail();
        return std::log(chance);
    };
    nats.matches.assign(nodes * letters, log_zero);
    std::ranges::transform(match_chances_, nats.match(1).begin(), log_of);
    nats.inserts.resize(wanted == Detail::whole ? nodes * letters : 0);
    std::ranges::transform(chances.subspan(match_chances_.size(), nats.inserts.size()), nats.inserts.begin(), log_of);
    nats.moves.assign(nodes * move_count, log_zero);
    for (std::size_t n = 0; const float chance : chances.last(nodes * listed_moves.size())) {
        nats.move(n / listed_moves.size())[listed_moves[n % listed_moves.size()]] = log_of(chance);
        ++n;
    }
    profile.summarise();
    return profile;
}

}  // namespace trellis
