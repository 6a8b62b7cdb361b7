#pragma once

#include "io/line_reader.hpp"
#include "sequence/alignment.hpp"

namespace trellis {

// FASTA, Clustal, Stockholm (its first alignment) or one row per line. The rows may differ in length.
Alignment read_rows(LineReader& lines, Notes& notes);

// Throws, naming the first row that differs in length or holds a letter outside the alphabet.
void require_aligned(const Alignment& alignment, const Alphabet& alphabet, const std::string& file);

}  // namespace trellis
