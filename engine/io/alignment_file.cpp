#include "io/alignment_file.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/bare_text.hpp"
#include "io/fasta.hpp"
#include "io/format.hpp"

namespace trellis {
namespace {

bool is_residue_or_gap(char c) { return is_letter(c) || is_gap(c) || c == '*'; }

void append_text(const LineReader& lines, std::string_view line, std::string_view text, AlignedRow& row) {
    for (const char& c : text) {
        if (is_residue_or_gap(c)) {
            row.text += c;
        } else if (!is_digit(c) && !std::string_view(" \t,;\"").contains(c)) {
            const auto index = static_cast<std::size_t>(&c - line.data());
            lines.fail(std::format("'{}' at column {} of record {} is neither a residue nor a gap",
                                   first_character(line.substr(index)), index + 1, row.name));
        }
    }
}

bool is_title(std::string_view line) {
    return line.starts_with('#') || line.starts_with(';') || line.contains(':') || looks_like_words(line);
}

Alignment read_fasta_rows(LineReader& lines, Notes& notes) {
    Alignment alignment;
    for (std::string_view line; lines.next_filled(line);) {
        if (is_header(line)) {
            auto [name, description] = parse_header(line);
            alignment.rows.push_back({std::move(name), std::move(description), "", lines.line_number()});
        } else if (!alignment.rows.empty()) {
            if (!line.starts_with(';') && !line.starts_with('#')) append_text(lines, line, line, alignment.rows.back());
        } else if (!is_title(line) && std::ranges::all_of(trim(line), is_residue_or_gap)) {
            lines.fail("this looks like sequence, but no '>' header comes before it; add one, or remove the line");
        } else {
            notes.push_back(
                std::format("{}: skipped line {}, before the first header", lines.file(), lines.line_number()));
        }
    }
    return alignment;
}

// Sites one to a line, perhaps after their names, or all on one line with spaces or commas between them.
Alignment read_plain_rows(LineReader& lines, Notes& notes) {
    Alignment alignment;
    std::vector<std::string> first_line_words;
    const auto add = [&](std::string_view line, std::string_view text) {
        alignment.rows.push_back({std::format("site {}", alignment.rows.size() + 1), "", "", lines.line_number()});
        append_text(lines, line, text, alignment.rows.back());
    };
    BareLayout layout = bare_layout(lines.head());
    for (std::string_view line; lines.next_filled(line);) {
        if (is_comment(line) || std::exchange(layout.has_title, false) ||
            (!layout.has_names && alignment.rows.empty() && is_title(line))) {
            notes.push_back(std::format("{}: skipped line {}, which is not a site", lines.file(), lines.line_number()));
            continue;
        }
        if (layout.has_names) {
            const std::optional<NamedLine> cells = split_name(line);
            if (!cells) lines.fail("expected a name and then its site, as on the lines above");
            alignment.rows.push_back({std::string(cells->name), "", std::string(cells->letters), lines.line_number()});
            continue;
        }
        if (alignment.rows.empty()) {
            for (const std::string_view word : split(line, " \t,;")) first_line_words.emplace_back(word);
        }
        add(line, line);
    }
    const bool listed = alignment.rows.size() == 1 && first_line_words.size() > 1 && first_line_words[0].size() > 1;
    if (listed) {
        alignment.rows.clear();
        for (const std::string& word : first_line_words) add(word, word);
    }
    return alignment;
}

// Clustal and Stockholm: blocks of "name text" lines.
Alignment read_blocks(LineReader& lines, Format format, Notes& notes) {
    Alignment alignment;
    std::unordered_map<std::string, std::size_t> index_of;
    std::string_view line;
    const auto is_signature = [&] {
        const std::string upper = to_upper(line);
        return upper.contains("STOCKHOLM") || upper.contains("CLUSTAL") || upper.contains("MUSCLE") ||
               upper.contains("PROBCONS");
    };
    while (lines.next_filled(line) && !is_signature()) {
    }
    while (lines.next_filled(line) && trim(line) != "//") {
        const std::vector<std::string_view> words = split(line);
        if (words.size() > 2 && words[0] == "#=GF" && words[1] == "ID") alignment.name = words[2];
        const bool conservation =
            format == Format::clustal && line.find_first_not_of(" \t*:.+") == std::string_view::npos;
        if (conservation || words[0].starts_with('#')) continue;
        if (words.size() < 2) lines.fail("expected a name and then its aligned sequence");
        const auto [entry, is_new] = index_of.emplace(words[0], alignment.rows.size());
        if (is_new) alignment.rows.push_back({std::string(words[0]), "", "", lines.line_number()});
        append_text(lines, line, line.substr(static_cast<std::size_t>(words[1].data() - line.data())),
                    alignment.rows[entry->second]);
    }
    if (lines.next_filled(line)) notes.push_back(lines.file() + ": only the first alignment was read");
    return alignment;
}

}  // namespace

Alignment read_rows(LineReader& lines, Notes& notes) {
    const Format format = detect_format(lines.head());
    Alignment alignment;
    if (format == Format::fasta)
        alignment = read_fasta_rows(lines, notes);
    else if (format == Format::sequence)
        alignment = read_plain_rows(lines, notes);
    else if (format == Format::clustal || format == Format::stockholm)
        alignment = read_blocks(lines, format, notes);
    else
        refuse_format(lines, format, "an alignment");
    if (std::ranges::all_of(alignment.rows, [](const AlignedRow& row) { return row.text.empty(); }))
        lines.fail_at(0, "there are no sequences here");
    return alignment;
}

void require_aligned(const Alignment& alignment, const Alphabet& alphabet, const std::string& file) {
    for (const AlignedRow& row : alignment.rows) {
        if (row.text.size() != alignment.columns()) {
            throw Error(
                file, row.line,
                std::format("the sequences are not aligned: {} has {}, but {} has {}", row.name,
                            counted(row.text.size(), "column"), alignment.rows.front().name, alignment.columns()));
        }
        const auto stray = std::ranges::find_if(
            row.text, [&](char c) { return !is_gap(c) && alphabet.encode(c) == Alphabet::no_symbol; });
        if (stray != row.text.end()) {
            throw Error(file, row.line,
                        std::format("'{}' at column {} of {} is not {}", *stray, stray - row.text.begin() + 1, row.name,
                                    alphabet.description()));
        }
    }
}

}  // namespace trellis
