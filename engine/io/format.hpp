#pragma once

#include <string>
#include <string_view>

#include "core/fields.hpp"
#include "io/line_reader.hpp"

namespace trellis {

// `sequence` is text without headers: one sequence, or one site per line. `matrix` is a table of numbers, JASPAR's
// and HOMER's included. The tests below take ranges, so a new format goes among its kind, or else at the end.
TRELLIS_ENUM(Format, sequence, fasta, clustal, stockholm, matrix, meme, transfac, bed, hmm, chain, workspace, exercises,
             hmmer, prosite, fastq, genbank, embl, uniprot, phylip, msf, selex, nexus, pir)

// Of those other than FASTA and plain lines.
constexpr bool is_alignment(Format format) {
    return format == Format::clustal || format == Format::stockholm ||
           (format >= Format::phylip && format <= Format::pir);
}
// GenBank, EMBL and UniProt.
constexpr bool has_entries(Format format) { return format >= Format::genbank && format <= Format::uniprot; }
constexpr bool holds_sequences(Format format) {
    return format <= Format::fasta || format == Format::fastq || has_entries(format);
}

Format detect_format(std::string_view head);

// Says what the file holds in place of `wanted`, such as "sequences".
[[noreturn]] void refuse_format(const LineReader& reader, Format found, std::string_view wanted);

}  // namespace trellis
