#pragma once

#include "io/line_reader.hpp"
#include "io/sequence_table.hpp"

namespace trellis {

// Sequences without '>' headers. Most letters are amino acids, so a name or a title must not pass for residues.

struct BareLayout {
    std::size_t title_lines = 0;  // of those that are neither blank nor a comment
    bool has_names = false;       // on each of the others: "lexA<TAB>CTGTATAT", "s1,MKWCH"
    std::optional<SequenceTable> table;

    // Whether the next line is one of the title's, which is then counted off.
    bool passes_title();
    std::optional<NamedLine> split(std::string_view line) const;
    // Throws if the line has none.
    NamedLine record_of(std::string_view line, const LineReader& lines) const;
};

// From the start of a file.
BareLayout bare_layout(std::string_view head);

bool is_comment(std::string_view line);
// Whether a line of letters reads as a title: "My promoters", "Data".
bool looks_like_words(std::string_view line);

}  // namespace trellis
