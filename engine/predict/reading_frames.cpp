#include "predict/reading_frames.hpp"

namespace trellis {
namespace {

// By codon, in the order AAA, AAC, AAG, AAT, ACA and so on.
constexpr std::string_view amino_acids = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";
constexpr unsigned tga = 56;
constexpr std::array<unsigned, 3> start_codons = {14, 46, 62};

char amino_acid(unsigned codon, bool tga_stops) { return codon == tga && !tga_stops ? 'W' : amino_acids[codon]; }

}  // namespace

Strand::Strand(std::span<const std::uint8_t> codes, bool tga_stops) : words(codes.size()) {
    constexpr std::uint8_t stop = 4;
    constexpr std::uint8_t plain = 5;
    std::array<std::uint8_t, 64> roles{};
    for (unsigned codon = 0; codon < roles.size(); ++codon)
        roles.at(codon) = amino_acid(codon, tga_stops) == '*' ? stop : plain;
    for (std::size_t kind = 0; kind < start_codons.size(); ++kind)
        roles.at(start_codons.at(kind)) = static_cast<std::uint8_t>(kind);
    const auto length = static_cast<std::uint32_t>(codes.size());
    for (std::uint32_t i = 0, word = 0; i < length; ++i)
        words[i] = static_cast<std::uint16_t>(word = (word << 2 | (codes[i] < 4 ? codes[i] : 1)) % word_count);

    std::vector<std::uint32_t> marked(length / 3 + 1);
    for (std::uint32_t phase = 0; phase < 3 && phase + 3 <= length; ++phase) {
        // Listing the starts and stops first spares a branch at every codon.
        std::size_t count = 0;
        for (std::uint32_t at = phase; at + 3 <= length; at += 3) {
            marked[count] = at;
            count += roles[words[at + 2] % 64] != plain ? 1 : 0;
        }
        auto first = static_cast<std::uint32_t>(starts.size());
        const auto close = [&](std::uint32_t end, bool has_stop) {
            while (starts.size() > first && starts.back().position + shortest_gene > end) starts.pop_back();
            if (starts.size() > first)
                frames.push_back({end, has_stop, {first, static_cast<std::uint32_t>(starts.size())}});
            first = static_cast<std::uint32_t>(starts.size());
        };
        starts.push_back({phase, StartCodon::edge});
        for (const std::uint32_t at : std::span(marked).first(count)) {
            const std::uint8_t role = roles[words[at + 2] % 64];
            if (role == stop)
                close(at + 3, true);
            else
                starts.push_back({at, static_cast<StartCodon>(role)});
        }
        close(length - (length - phase) % 3, false);
    }
}

std::string translate(std::span<const Symbol> codes, bool has_start, bool tga_stops) {
    std::string protein;
    for (std::size_t at = 0; at + 3 <= codes.size(); at += 3) {
        const bool known = codes[at] < 4 && codes[at + 1] < 4 && codes[at + 2] < 4;
        protein += at == 0 && has_start ? 'M'
                   : known              ? amino_acid(16U * codes[at] + 4U * codes[at + 1] + codes[at + 2], tga_stops)
                                        : 'X';
    }
    if (protein.ends_with('*')) protein.pop_back();
    return protein;
}

}  // namespace trellis
