#pragma once

#include <string>
#include <vector>

#include "sequence/sequence.hpp"

namespace trellis {

constexpr bool is_gap(char c) { return c == '-' || c == '.' || c == '_' || c == '~'; }

struct AlignedRow {
    std::string name;
    std::string description;
    std::string text;  // letters as written, and gaps
    std::size_t line = 0;
};

struct Alignment {
    std::string name;
    std::vector<AlignedRow> rows;

    std::size_t columns() const { return rows.empty() ? 0 : rows.front().text.size(); }
};

inline AlphabetKind guess_alphabet(const Alignment& alignment) {
    constexpr std::size_t enough = 100'000;
    std::string letters;
    for (const AlignedRow& row : alignment.rows) {
        if (letters.size() < enough) letters += row.text;
    }
    return guess_alphabet(letters);
}

}  // namespace trellis
