// Formats that give an alignment in blocks of "name text" lines.

#include <algorithm>
#include <unordered_map>

#include "io/alignment_formats.hpp"

namespace trellis {
namespace {

// What follows a word of a line.
std::string_view after(std::string_view line, std::string_view word) {
    return trim(line.substr(static_cast<std::size_t>(word.data() - line.data()) + word.size()));
}

class NamedRows {
public:
    explicit NamedRows(const LineReader& lines) : lines_(&lines) {}

    AlignedRow& row(std::string_view name) {
        const auto [entry, is_new] = index_of_.emplace(name, alignment.rows.size());
        if (is_new)
            alignment.rows.push_back({std::string(name), "", "", static_cast<std::uint32_t>(lines_->line_number())});
        return alignment.rows[entry->second];
    }

    void append(std::string_view line, std::span<const std::string_view> words) {
        if (words.size() < 2) lines_->fail("expected a name and then its aligned sequence");
        append_residues(*lines_, line, after(line, words[0]), row(words[0]));
    }

    Alignment alignment;

private:
    const LineReader* lines_;
    std::unordered_map<std::string, std::size_t> index_of_;
};

// Returns whether there was such a line.
bool skip_past(LineReader& lines, std::initializer_list<std::string_view> signatures) {
    for (std::string_view line; lines.next_filled(line);) {
        if (std::ranges::any_of(signatures,
                                [upper = to_upper(line)](std::string_view word) { return upper.contains(word); }))
            return true;
    }
    return false;
}

void read_feature(Alignment& alignment, std::string_view tag, std::string_view text) {
    if (tag == "ID") alignment.name = text;
    if (tag == "AC") alignment.accession = text;
    if (tag == "DE") alignment.description += (alignment.description.empty() ? "" : " ") + std::string(text);
    const std::vector<std::string_view> words = split(text, " \t;");
    if ((tag != "GA" && tag != "TC" && tag != "NC") || words.empty() || !parse_number(words[0])) return;
    const double sequence = *parse_number(words[0]);
    (tag == "GA"   ? alignment.gathering
     : tag == "TC" ? alignment.trusted
                   : alignment.noise) =
        Cutoff{sequence, words.size() > 1 ? parse_number(words[1]).value_or(sequence) : sequence};
}

void check_annotations(Alignment& alignment, const LineReader& lines) {
    for (const auto& [tag, marks] : {std::pair("RF", &alignment.reference),
                                     {"SS_cons", &alignment.structure},
                                     {"PP_cons", &alignment.confidence}}) {
        if (!marks->empty() && marks->size() != alignment.columns())
            lines.fail(std::format("the {} line has {}, but the first row has {}", tag,
                                   counted(marks->size(), "column"), alignment.columns()));
    }
    for (AlignedRow& row : alignment.rows) {
        if (row.confidence.size() != row.text.size()) row.confidence.clear();
    }
}

}  // namespace

std::optional<Alignment> read_stockholm(LineReader& lines) {
    if (!skip_past(lines, {"STOCKHOLM"})) return std::nullopt;
    NamedRows rows(lines);
    Alignment& alignment = rows.alignment;
    std::unordered_map<std::string, std::string> descriptions;
    for (std::string_view line; lines.next_filled(line) && trim(line) != "//";) {
        const std::vector<std::string_view> words = split(line);
        if (!words[0].starts_with('#')) {
            rows.append(line, words);
        } else if (words.size() < 3) {
            continue;
        } else if (words[0] == "#=GF") {
            read_feature(alignment, words[1], after(line, words[1]));
        } else if (words[0] == "#=GS" && words[2] == "DE") {
            descriptions[std::string(words[1])] = after(line, words[2]);
        } else if (words[0] == "#=GR" && words[2] == "PP") {
            rows.row(words[1]).confidence += after(line, words[2]);
        } else if (words[0] == "#=GC") {
            if (words[1] == "RF") alignment.reference += words[2];
            if (words[1] == "SS_cons") alignment.structure += words[2];
            if (words[1] == "PP_cons") alignment.confidence += words[2];
        }
    }
    for (AlignedRow& row : alignment.rows) row.description = descriptions[row.name];
    check_annotations(alignment, lines);
    return std::move(alignment);
}

Alignment read_clustal(LineReader& lines) {
    skip_past(lines, {"CLUSTAL", "MUSCLE", "PROBCONS", "MSAPROBS", "KALIGN", "MULTIPLE SEQUENCE ALIGNMENT"});
    NamedRows rows(lines);
    for (std::string_view line; lines.next_filled(line) && trim(line) != "//";) {
        const bool conservation = line.find_first_not_of(" \t*:.+0123456789") == std::string_view::npos &&
                                  (line[0] <= ' ' || !is_digit(line[0]));
        if (!conservation && !line.starts_with('#')) rows.append(line, split(line));
    }
    return std::move(rows.alignment);
}

Alignment read_msf(LineReader& lines) {
    skip_past(lines, {"MSF:"});
    skip_past(lines, {"//"});
    NamedRows rows(lines);
    for (std::string_view line; lines.next_filled(line);) {
        if (line.find_first_not_of(" \t0123456789") != std::string_view::npos) rows.append(line, split(line));
    }
    // GCG writes the gaps at the ends of rows as '~'.
    for (AlignedRow& row : rows.alignment.rows) std::ranges::replace(row.text, '~', '.');
    return std::move(rows.alignment);
}

// A blank is a gap, so a block reaches from its leftmost residue to its rightmost. It ends where a name comes again.
Alignment read_selex(LineReader& lines) {
    struct Line {
        std::string name;
        std::string text;  // with blanks in place of the name
    };
    NamedRows rows(lines);
    Alignment& alignment = rows.alignment;
    std::vector<Line> block;
    const auto add_block = [&] {
        std::size_t first = std::string::npos;
        std::size_t end = 0;
        for (const Line& line : block) {
            first = std::min(first, line.text.find_first_not_of(' '));
            end = std::max(end, line.text.find_last_not_of(' ') + 1);
        }
        for (Line& line : block) {
            line.text.resize(end, ' ');
            std::string text = line.text.substr(std::min(first, end));
            std::ranges::replace(text, ' ', '.');
            if (line.name[0] != '#')
                append_residues(lines, text, text, rows.row(line.name));
            else
                (line.name == "#=RF" ? alignment.reference : alignment.structure) += text;
        }
        block.clear();
    };
    for (std::string_view line; lines.next_filled(line);) {
        const std::string_view name = split(line)[0];
        if ((name[0] == '#' || name[0] == '%') && name != "#=RF" && name != "#=CS") continue;
        if (!block.empty() && block.front().name == name) add_block();
        const auto name_end = static_cast<std::size_t>(name.data() - line.data()) + name.size();
        block.push_back({std::string(name), std::string(name_end, ' ') + std::string(line.substr(name_end))});
        std::ranges::replace(block.back().text, '\t', ' ');
        if (name[0] != '#') rows.row(name);
    }
    add_block();
    if (std::ranges::all_of(alignment.reference, is_gap)) alignment.reference.clear();
    check_annotations(alignment, lines);
    return std::move(alignment);
}

}  // namespace trellis
