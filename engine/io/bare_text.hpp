#pragma once

#include <optional>
#include <string_view>

namespace trellis {

// Sequences without '>' headers. Most letters are amino acids, so a name or a title must not pass for residues.

struct NamedLine {
    std::string_view name;
    std::string_view letters;
};

// A line of two cells: "lexA<TAB>CTGTATAT", "s1,MKWCH".
std::optional<NamedLine> split_name(std::string_view line);

struct BareLayout {
    bool has_title = false;  // in the first line that is neither blank nor a comment
    bool has_names = false;  // on every other
};

// From the start of a file.
BareLayout bare_layout(std::string_view head);

bool is_comment(std::string_view line);
// Whether a line of letters reads as a title: "My promoters", "Data".
bool looks_like_words(std::string_view line);

}  // namespace trellis
