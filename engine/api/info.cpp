#include "api/info.hpp"

#include <algorithm>

#include "hmm/validation.hpp"
#include "io/alignment_file.hpp"
#include "io/bed.hpp"
#include "io/chain_file.hpp"
#include "io/fasta.hpp"
#include "io/hmm_file.hpp"
#include "io/motif_file.hpp"

namespace trellis {
namespace {

void count_sequences(LineReader& lines, InfoResult& info) {
    const Alphabet guess = guess_sequence_alphabet(lines.head());
    info.alphabet = guess.kind();
    // Every letter is a protein code, so a wrong guess cannot refuse the file.
    FastaReader reader(lines, guess.is_biological() ? Alphabet::standard(AlphabetKind::protein) : guess, info.notes);
    bool same_length = true;
    std::size_t columns = 0;
    while (const std::optional<Sequence> sequence = reader.next()) {
        same_length &= info.records == 0 || columns == sequence->size() + reader.gaps_in_record();
        columns = sequence->size() + reader.gaps_in_record();
        info.records += 1;
        info.residues += static_cast<double>(sequence->size());
    }
    if (same_length && info.records > 1) info.columns = columns;
}

void count_alignment(LineReader& lines, InfoResult& info) {
    const Alignment alignment = read_rows(lines, info.notes);
    require_aligned(alignment, Alphabet::standard(AlphabetKind::protein), lines.file());
    info.alphabet = guess_alphabet(alignment);
    info.records = static_cast<double>(alignment.rows.size());
    info.columns = alignment.columns();
    for (const AlignedRow& row : alignment.rows)
        info.residues += static_cast<double>(std::ranges::count_if(row.text, std::not_fn(is_gap)));
}

}  // namespace

InfoResult run(const InfoRequest& request, Session& session) {
    LineReader lines = session.read(request.file);
    InfoResult info{detect_format(lines.head())};
    switch (info.format) {
    case Format::clustal:
    case Format::stockholm: count_alignment(lines, info); break;
    case Format::matrix:
    case Format::meme:
    case Format::transfac:
        for (const Motif& motif : read_motifs(lines, {}, info.notes)) {
            info.records += 1;
            info.residues += static_cast<double>(motif.width());
            info.alphabet = motif.kind;
        }
        break;
    case Format::bed:
        for (const BedRow& row : read_bed(lines)) {
            info.records += 1;
            info.residues += row.range.size();
        }
        break;
    case Format::hmm: {
        const Hmm hmm = validated(read_hmm(lines), lines.file(), info.notes);
        info.records = static_cast<double>(hmm.states.size());
        info.alphabet = hmm.alphabet.kind();
        break;
    }
    case Format::chain: {
        const Chain chain = validated(read_chain(lines), lines.file(), info.notes);
        info.records = static_cast<double>(chain.contexts().size());
        info.alphabet = chain.alphabet.kind();
        break;
    }
    default: count_sequences(lines, info);
    }
    return info;
}

}  // namespace trellis
