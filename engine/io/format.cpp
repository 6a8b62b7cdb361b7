#include "io/format.hpp"

#include <algorithm>

#include "io/bed.hpp"
#include "io/table.hpp"

namespace trellis {
namespace {

using Lines = std::span<const std::string_view>;

bool any_starts(Lines lines, std::string_view prefix) {
    return std::ranges::any_of(
        lines, [&](std::string_view line) { return to_upper(line.substr(0, prefix.size())) == prefix; });
}

bool is_whole_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

// A name and two positions in order. A sequence may be named "1" or "X", so this must not take in "A 4 10" or dice.
bool is_bed_row(std::string_view line) {
    const std::vector<std::string> fields = bed_cells(line);
    if (fields.size() < 3 || !bed_position(fields[1]) || bed_position(fields[1]) > bed_position(fields[2]))
        return false;
    if (fields[0].size() > 1 && !parse_number(fields[0]))
        return !line.contains('[') && !fields[0].ends_with('|') && !fields[0].ends_with(':');
    if (fields.size() > 3) return !parse_number(fields[3]);
    return fields[2].size() > 1 && !std::string_view("ACGTU").contains(to_upper(fields[0][0]));
}

// Numbers, perhaps after a letter. A spoilt one counts, so that the reader of matrices gets to name it.
bool is_matrix_row(std::string_view line) {
    const std::vector<std::string> fields = split_matrix_cells(line);
    const std::size_t labels = !fields.empty() && fields[0].size() == 1 && is_letter(fields[0][0]) ? 1 : 0;
    return fields.size() > labels && (fields.size() > 1 || line.size() < 8) &&
           std::all_of(fields.begin() + static_cast<std::ptrdiff_t>(labels), fields.end(),
                       [](const std::string& field) {
                           return parse_number(field) || (is_digit(field[0]) && std::ranges::none_of(field, is_letter));
                       });
}

// Two counts, perhaps under a title, and then rows of residues.
bool is_phylip(Lines lines) {
    for (std::size_t i = 0; i < 2 && i + 1 < lines.size(); ++i) {
        const std::vector<std::string_view> words = split(lines[i]);
        if (words.size() >= 2 && is_whole_number(words[0]) && is_whole_number(words[1]) &&
            (words.size() == 2 || is_letter(words[2][0])))
            return std::ranges::count_if(lines[i + 1], is_letter) > 1 && !is_matrix_row(lines[i + 1]);
    }
    return false;
}

// A header with the kind of sequence, as in ">P1;name", and a star after the first sequence.
bool is_pir(Lines top, std::string_view head) {
    const auto header = std::ranges::find_if(top, [](std::string_view line) { return line.starts_with('>'); });
    if (header == top.end() ||
        !std::ranges::contains(std::array{">P1;", ">F1;", ">DL;", ">DC;", ">RL;", ">RC;", ">N1;", ">N3;", ">XX;"},
                               header->substr(0, 4)))
        return false;
    const std::string_view record = head.substr(head.find(*header));
    return trim(record.substr(0, record.find("\n>")), " \t\n").ends_with('*');
}

// It has annotation lines, or blocks that name the same rows in the same order.
bool is_selex(Lines lines) {
    if (std::ranges::any_of(std::array{"#=RF", "#=CS", "#=SS", "#=SQ"},
                            [&](const char* tag) { return any_starts(lines, tag); }))
        return true;
    std::vector<std::string_view> names;
    for (const std::string_view line : lines) {
        const std::vector<std::string_view> words = split(line);
        if (line[0] == '#' || line[0] == '%') continue;
        if (words.size() != 2 || std::ranges::any_of(words[1], is_digit) || words[0].size() == words[1].size())
            return false;
        names.push_back(words[0]);
    }
    const auto again = names.empty() ? names.end() : std::find(names.begin() + 1, names.end(), names[0]);
    return again != names.end() && again - names.begin() > 1 && std::equal(again, names.end(), names.begin());
}

}  // namespace

Format detect_format(std::string_view head) {
    if (head.starts_with(binary_profile_mark)) return Format::hmmer;
    head = trim(head, " \t\n");
    if (head.starts_with('{')) {
        return head.contains("\"trellis-workspace/")   ? Format::workspace
               : head.contains("\"trellis-exercises/") ? Format::exercises
               : head.contains("\"trellis-chain/")     ? Format::chain
                                                       : Format::hmm;
    }
    std::vector<std::string_view> lines = split(head, "\n");
    std::erase_if(lines, [](std::string_view line) { return trim(line, " \t,;\"").empty(); });
    lines.resize(std::min<std::size_t>(lines.size(), 60));
    for (std::string_view& line : lines) line = trim(line).substr(0, 1000);
    const Lines top = Lines(lines).first(std::min<std::size_t>(lines.size(), 5));
    const bool has_header = any_starts(lines, ">");

    if (any_starts(top, "# STOCKHOLM")) return Format::stockholm;
    if (any_starts(top, "#NEXUS")) return Format::nexus;
    if (is_pir(top, head)) return Format::pir;
    const auto read = std::ranges::find_if(top, [](std::string_view line) { return line.starts_with('@'); });
    if (read != top.end() && !any_starts({top.begin(), read}, ">") &&
        (any_starts(lines, "+") || (read + 2 >= top.end() && !read->contains('\t'))))
        return Format::fastq;
    if (!any_starts(top, ">")) {
        if (any_starts(top, "HMMER2") || any_starts(top, "HMMER3")) return Format::hmmer;
        if (any_starts(lines, "MEME VERSION") || any_starts(lines, "LETTER-PROBABILITY")) return Format::meme;
    }
    if (!has_header) {
        for (const std::string_view program : {"CLUSTAL", "MUSCLE (", "PROBCONS ", "MSAPROBS ", "KALIGN ("}) {
            if (any_starts(top, program)) return Format::clustal;
        }
        if (std::ranges::any_of(lines,
                                [](std::string_view line) { return line.contains("MSF:") && line.ends_with(".."); }))
            return Format::msf;
        for (const std::string_view key : {"P0 ", "P0\t", "PO ", "PO\t"}) {
            if (any_starts(lines, key)) return Format::transfac;
        }
        // EMBL and UniProt share PROSITE's line codes, but state a length.
        const bool has_length = std::ranges::any_of(top, [](std::string_view line) {
            return line.starts_with("ID   ") && (line.ends_with(" BP.") || line.ends_with(" AA."));
        });
        if (!has_length && (any_starts(lines, "PA   ") || (any_starts(top, "CC   ") && head.contains("PROSITE"))))
            return Format::prosite;
        if (any_starts(lines, "LOCUS  ")) return Format::genbank;
        if (any_starts(top, "ID   "))
            return std::ranges::any_of(top, [](std::string_view line) { return line.ends_with(" AA."); })
                       ? Format::uniprot
                       : Format::embl;
        if (is_phylip(lines)) return Format::phylip;
        if (is_selex(lines)) return Format::selex;
    }
    const auto rows = [&](auto is_row) { return static_cast<std::size_t>(std::ranges::count_if(lines, is_row)); };
    const std::size_t content =
        lines.size() - rows([](std::string_view line) { return line.starts_with('>') || line.starts_with('#'); });
    const std::size_t matrix_rows = rows(is_matrix_row);
    const std::size_t bed_rows = has_header ? 0 : rows(is_bed_row);
    const bool all_intervals =
        bed_rows >= matrix_rows && matrix_rows != 4 && matrix_rows != 20;  // the height of a matrix
    if (matrix_rows >= 2 && 2 * matrix_rows > content && !all_intervals) return Format::matrix;
    if (has_header) return Format::fasta;
    return bed_rows > 0 && (content <= 4 || 2 * bed_rows > content) ? Format::bed : Format::sequence;
}

void refuse_format(const LineReader& reader, Format found, std::string_view wanted) {
    const auto holds = [&]() -> std::string_view {
        switch (found) {
        case Format::matrix:
        case Format::meme:
        case Format::transfac: return "a motif matrix";
        case Format::bed: return "BED intervals";
        case Format::hmm: return "a model";
        case Format::chain: return "a Markov chain";
        case Format::workspace: return "a workspace";
        case Format::exercises: return "exercises";
        case Format::hmmer: return "a HMMER profile";
        case Format::prosite: return "PROSITE patterns";
        default: return is_alignment(found) ? "an alignment" : "sequences";
        }
    };
    reader.fail_at(0, std::format("this holds {}, not {}; the inputs may be swapped", holds(), wanted));
}

}  // namespace trellis
