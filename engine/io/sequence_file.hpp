#pragma once

#include <optional>

#include "io/bare_text.hpp"
#include "io/format.hpp"
#include "io/writer.hpp"
#include "sequence/alignment.hpp"

namespace trellis {

class FeatureTable;

inline constexpr std::string_view unnamed_sequence = "sequence";

// Reads FASTA, FASTQ, GenBank, EMBL, UniProt text, an alignment or one bare sequence, a record at a time. Spaces,
// numbering and alignment gaps are passed over.
class SequenceReader {
public:
    SequenceReader(LineReader& lines, const Alphabet& alphabet, Notes& notes);

    std::optional<Sequence> next();
    // The same for GenBank, EMBL and UniProt, giving the entry's features to a table.
    std::optional<Sequence> next_entry(FeatureTable* features);
    std::size_t gaps_in_record() const { return gaps_in_record_; }

private:
    void read_preamble();
    void read_title();
    std::optional<Sequence> next_named_line();
    std::optional<Sequence> next_read();

    std::optional<Sequence> next_row();
    void append(std::string_view piece, Sequence& sequence);
    // Returns what it could not read, if anything.
    std::optional<std::string_view> encode(std::string_view piece);
    std::optional<std::string_view> encode_words(std::string_view piece);
    bool can_skip(std::string_view piece, std::size_t index);
    void flush(Sequence& sequence);

    LineReader* lines_;
    const Alphabet* alphabet_;
    Notes* notes_;
    bool digits_are_numbering_;
    Format format_;
    std::vector<AlignedRow> rows_;
    std::size_t rows_read_ = 0;
    bool any_read_ = false;
    bool bare_ = false;
    BareLayout layout_;
    bool saw_gaps_ = false;
    std::size_t gaps_in_record_ = 0;
    std::optional<Sequence> upcoming_;
    std::vector<Symbol> pending_;
    std::size_t pending_count_ = 0;
};

struct Header {
    std::string name;
    std::string description;
};

// Of a line that starts with '>'.
Header parse_header(std::string_view line);
bool is_header(std::string_view line);

// The residues at the start of a sequence file, more or less.
std::string letters_at_start(std::string_view head);

// The alphabet that a sequence file appears to use: DNA, RNA, protein, or else the symbols that it holds.
Alphabet guess_sequence_alphabet(std::string_view head);

void write_fasta(Writer& out, const Sequence& sequence, const Alphabet& alphabet);

}  // namespace trellis
