// MEME's minimal motif format.

#include <algorithm>

#include "io/motif_file.hpp"
#include "io/table.hpp"

namespace trellis {
namespace {

// The number after `key`, as in "nsites= 20".
std::optional<double> setting(std::string_view line, std::string_view key) {
    const std::size_t found = line.find(key);
    if (found == std::string_view::npos) return std::nullopt;
    const std::vector<std::string_view> rest = split(line.substr(found + key.size()));
    return rest.empty() ? std::nullopt : parse_number(rest[0]);
}

}  // namespace

std::vector<Motif> read_meme(LineReader& lines, Notes& notes) {
    std::vector<Motif> motifs;
    std::string letters;
    std::optional<MatrixText> text;
    std::optional<double> width;
    bool in_matrix = false;
    const auto finish = [&] {
        if (!text) return;
        if (width && !text->rows.empty() && *width != static_cast<double>(text->rows.size())) {
            lines.fail_at(text->line, std::format("motif {} is said to be {} wide but has {}", text->id, *width,
                                                  counted(text->rows.size(), "row")));
        }
        motifs.push_back(to_motif(*text, lines));
    };
    for (std::string_view line; lines.next_filled(line);) {
        const std::string upper = to_upper(trim(line));
        const std::vector<std::string> cells = split_cells(line);
        if (upper.starts_with("ALPHABET")) {
            if (!upper.contains('='))
                lines.fail("custom alphabets are not read; use ALPHABET= with DNA, RNA or protein letters");
            letters = trim(std::string_view(upper).substr(upper.find('=') + 1));
        } else if (upper.starts_with("MOTIF ") || upper.starts_with("MOTIF\t")) {
            const std::vector<std::string_view> words = split(line);
            if (text && text->rows.empty() && std::ranges::contains(words, "position-specific"))
                continue;  // a heading in MEME's full report
            if (words.size() > 3 && !line.contains("MOTIF")) continue;
            finish();
            text = {std::string(words[1]), words.size() > 2 ? std::string(words[2]) : "", "", {}, std::nullopt,
                    lines.line_number()};
            width.reset();
            in_matrix = false;
        } else if (upper.starts_with("LETTER-PROBABILITY")) {
            if (!text || !text->rows.empty()) lines.fail("this matrix has no MOTIF line before it");
            width = setting(upper, " W=");
            text->sites = setting(upper, "NSITES=");
            if (text->sites <= 0) text->sites.reset();
            in_matrix = true;
        } else if (in_matrix && text && !cells.empty() && parse_number(cells[0])) {
            const AlphabetKind usual = cells.size() == 20 ? AlphabetKind::protein : AlphabetKind::dna;
            text->letters = letters.empty() ? join(Alphabet::standard(usual).symbols(), "") : letters;
            if (cells.size() != text->letters.size()) {
                lines.fail(std::format("this row has {} for {} letters", counted(cells.size(), "number"),
                                       text->letters.size()));
            }
            text->rows.push_back(parse_matrix_numbers(cells, lines));
            if (text->rows.front().size() != cells.size()) lines.fail("this row differs in length from the first");
        } else {
            in_matrix = false;
        }
    }
    finish();
    note_assumed_sites(motifs, lines, notes);
    return motifs;
}

}  // namespace trellis
