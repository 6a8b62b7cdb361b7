#include "api/alignments.hpp"

#include "io/alignment_file.hpp"

namespace trellis {

AlignmentResult AlignmentResult::of(Alignment alignment, AlphabetKind alphabet, Notes notes, AlignmentFormat format,
                                    const Session& session) {
    AlignmentResult result{.alphabet = alphabet, .notes = std::move(notes)};
    if (format == AlignmentFormat::data) {
        result.conservation =
            trellis::conservation(alignment, Alphabet::standard(std::min(alphabet, AlphabetKind::protein)));
        result.alignment = std::move(alignment);
        return result;
    }
    Writer out(session.output);
    write_alignment(out, alignment, format);
    out.flush();
    return result;
}

AlignmentResult run(const AlignmentRequest& request, Session& session) {
    Notes notes;
    LineReader lines = session.read(request.alignment);
    Alignment alignment = read_alignment(lines, notes);
    require_aligned(alignment, Alphabet::standard(AlphabetKind::protein), lines.file());
    const AlphabetKind alphabet = guess_alphabet(alignment);
    return AlignmentResult::of(std::move(alignment), alphabet, std::move(notes), request.format, session);
}

}  // namespace trellis
