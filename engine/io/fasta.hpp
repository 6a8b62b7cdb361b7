#pragma once

#include <optional>

#include "io/line_reader.hpp"
#include "io/writer.hpp"
#include "sequence/sequence.hpp"

namespace trellis {

inline constexpr std::string_view unnamed_sequence = "sequence";

// Reads FASTA, or one bare sequence, a record at a time. Spaces, numbering and alignment gaps are passed over.
class FastaReader {
public:
    FastaReader(LineReader& lines, const Alphabet& alphabet, Notes& notes);

    std::optional<Sequence> next();
    std::size_t gaps_in_record() const { return gaps_in_record_; }

private:
    void read_preamble();
    void read_title();
    std::optional<Sequence> next_named_line();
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
    bool bare_ = false;
    bool named_lines_ = false;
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

// The alphabet that a sequence file appears to use: DNA, RNA, protein, or else the symbols that it holds.
Alphabet guess_sequence_alphabet(std::string_view head);

void write_fasta(Writer& out, const Sequence& sequence, const Alphabet& alphabet);

}  // namespace trellis
