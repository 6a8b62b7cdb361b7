#include "io/motif_file.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/alignment_file.hpp"
#include "io/format.hpp"
#include "io/table.hpp"

namespace trellis {
namespace {

// JASPAR's site files give each site in upper case, inside its lower-case surroundings.
bool cut_to_upper_case(Alignment& sites) {
    std::vector<Range> marked;
    for (const AlignedRow& row : sites.rows) {
        const auto first = std::ranges::find_if(row.text, is_upper);
        const auto end = std::find_if_not(first, row.text.end(), is_upper);
        marked.push_back(
            {static_cast<std::uint32_t>(first - row.text.begin()), static_cast<std::uint32_t>(end - row.text.begin())});
        if (first == end || std::any_of(end, row.text.end(), is_upper) || marked.back().size() != marked.front().size())
            return false;
    }
    const bool aligned =
        std::ranges::all_of(marked, [&](Range range) { return range == marked.front(); }) &&
        std::ranges::all_of(sites.rows, [&](const AlignedRow& row) { return row.text.size() == sites.columns(); });
    if (aligned ||
        std::ranges::any_of(sites.rows, [](const AlignedRow& row) { return std::ranges::any_of(row.text, is_gap); }))
        return false;
    for (std::size_t i = 0; i < marked.size(); ++i)
        sites.rows[i].text = sites.rows[i].text.substr(marked[i].first, marked[i].size());
    return true;
}

bool is_iupac_consensus(const Alignment& sites, const MotifHints& hints) {
    const Alphabet& dna = Alphabet::standard(AlphabetKind::dna);
    const std::string& text = sites.rows.front().text;
    return sites.rows.size() == 1 && hints.alphabet != AlphabetKind::protein &&
           std::ranges::none_of(text, [&](char c) { return dna.encode(c) == Alphabet::no_symbol; }) &&
           std::ranges::any_of(text, [&](char c) { return dna.encode(c) >= dna.size(); });
}

std::string stem_of(std::string_view file) {
    file.remove_prefix(file.find_last_of("/\\") + 1);
    std::string stem(file.substr(0, file.find('.')));
    std::ranges::replace(stem, ' ', '_');
    return stem.empty() || stem == "-" ? "motif" : stem;
}

Motif read_sites(LineReader& lines, const MotifHints& hints, Notes& notes) {
    Alignment sites = read_rows(lines, notes);
    if (cut_to_upper_case(sites))
        notes.push_back(lines.file() + ": the upper-case part of each sequence was taken as its site");
    if (sites.columns() > max_motif_width) {
        lines.fail_at(
            0, std::format("these sequences are {} long, and the limit for a motif is {}; the inputs may be swapped",
                           with_commas(sites.columns()), with_commas(max_motif_width)));
    }
    if (is_iupac_consensus(sites, hints)) {
        const std::string consensus = to_upper(sites.rows.front().text);
        notes.push_back(lines.file() + ": read as an IUPAC consensus");
        Motif motif = from_consensus(
            consensus, hints.alphabet.value_or(consensus.contains('U') ? AlphabetKind::rna : AlphabetKind::dna));
        motif.id = consensus;
        return motif;
    }
    const AlphabetKind kind = hints.alphabet.value_or(guess_alphabet(sites));
    require_aligned(sites, Alphabet::standard(kind), lines.file());
    Motif motif = count_sites(sites, kind);
    motif.id = sites.name;
    return motif;
}

}  // namespace

std::vector<Motif> read_motifs(LineReader& lines, const MotifHints& hints, Notes& notes) {
    std::vector<Motif> motifs;
    switch (const Format format = detect_format(lines.head())) {
    case Format::matrix: motifs = read_matrices(lines, hints, notes); break;
    case Format::meme: motifs = read_meme(lines, notes); break;
    case Format::transfac: motifs = read_transfac(lines, notes); break;
    case Format::sequence:
    case Format::fasta:
    case Format::clustal:
    case Format::phylip:
    case Format::msf:
    case Format::selex:
    case Format::nexus:
    case Format::pir:
    case Format::stockholm: motifs = {read_sites(lines, hints, notes)}; break;
    default: refuse_format(lines, format, "a motif");
    }
    if (motifs.empty()) lines.fail_at(0, "there is no motif here");
    for (std::size_t i = 0; i < motifs.size(); ++i) {
        if (motifs[i].id.empty())
            motifs[i].id = stem_of(lines.file()) + (motifs.size() > 1 ? std::format("_{}", i + 1) : "");
    }
    return motifs;
}

std::vector<double> parse_matrix_numbers(std::span<const std::string> cells, const LineReader& lines) {
    std::vector<double> numbers;
    for (const std::string& cell : cells) {
        const std::optional<double> number = parse_number(cell);
        if (!number) lines.fail(std::format("'{}' is not a number", shortened(cell, 30)));
        if (*number < 0)
            lines.fail(std::format(
                "{} is negative, so this looks like a matrix of scores; give counts or probabilities", cell));
        if (*number > 1e15) lines.fail(std::format("{} is too large for a count", cell));
        if (cell.contains(',') && has_doubtful_mark(cell)) {
            lines.fail(
                std::format("the comma in {} could mark decimals or thousands; use a point, or leave it out", cell));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

Motif to_motif(const MatrixText& text, const LineReader& lines) {
    const std::string title = text.id.empty() ? "the motif" : "motif " + text.id;
    if (text.rows.empty()) lines.fail_at(text.line, title + " has no matrix");
    if (text.rows.size() > max_motif_width)
        lines.fail_at(text.line, std::format("{} is wider than the limit of {}", title, with_commas(max_motif_width)));
    std::string sorted = to_upper(text.letters);
    std::ranges::sort(sorted);
    const AlphabetKind kind = sorted.size() > 4      ? AlphabetKind::protein
                              : sorted.contains('U') ? AlphabetKind::rna
                                                     : AlphabetKind::dna;
    const Alphabet& alphabet = Alphabet::standard(kind);
    if (sorted != join(alphabet.symbols(), "")) {
        lines.fail_at(
            text.line,
            std::format("{} has the letters {}; it needs each of A, C, G and T (or U), or of the 20 amino acids, once",
                        title, text.letters));
    }
    const auto sum_of = [](const std::vector<double>& row) { return std::accumulate(row.begin(), row.end(), 0.0); };
    const bool probabilities =
        std::ranges::all_of(text.rows, [&](const auto& row) { return std::abs(sum_of(row) - 1) < 0.03; });
    Motif motif{
        text.id, text.name, kind, {text.rows.size(), alphabet.size()}, 0, !probabilities || text.sites.has_value()};
    for (std::size_t position = 0; position < text.rows.size(); ++position) {
        const std::vector<double>& row = text.rows[position];
        const double scale = probabilities ? text.sites.value_or(assumed_sites) / sum_of(row) : 1;
        for (std::size_t i = 0; i < row.size(); ++i) {
            // Six decimals of a third of three sites are one site.
            const double count = row[i] * scale;
            const bool whole = probabilities && std::abs(count - std::round(count)) < 2e-6 * scale;
            motif.counts[position][alphabet.encode(text.letters[i])] = whole ? std::round(count) : count;
        }
    }
    return motif;
}

void note_assumed_sites(std::span<const Motif> motifs, const LineReader& lines, Notes& notes) {
    if (std::ranges::all_of(motifs, &Motif::sites_known)) return;
    notes.push_back(std::format("{}: probabilities without a number of sites were taken to come from {} sites",
                                lines.file(), assumed_sites));
}

}  // namespace trellis
