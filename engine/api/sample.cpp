#include "api/sample.hpp"

#include "api/models.hpp"
#include "hmm/paths.hpp"
#include "io/bed.hpp"
#include "io/fasta.hpp"

namespace trellis {

TextResult run(const SampleRequest& request, Session& session) {
    constexpr std::uint32_t longest_unasked = 10'000'000;
    TextResult result;
    const CompiledHmm hmm(load_model(request.model, session, result.notes));
    if (!request.length && !hmm.model.has_end) fail("this model has no End state, so give a length");
    const std::uint32_t length = request.length.value_or(longest_unasked);
    require_within("the length", length, 1, max_sequence_length);
    require_within("the count", request.count, 1, 10'000'000);
    Writer out(session.output);
    std::size_t ended = 0;
    for (std::uint32_t index = 0; index < request.count; ++index) {
        Random random(request.seed, index);
        Sample drawn = sample(hmm, length, random);
        const Sequence sequence{request.count == 1 ? "sample" : std::format("sample_{}", index + 1),
                                std::format("seed={}", request.seed), std::move(drawn.symbols)};
        if (sequence.size() < length) ++ended;
        if (request.format == SampleFormat::fasta) write_fasta(out, sequence, hmm.model.alphabet);
        if (request.format == SampleFormat::bed)
            write_bed(out, sequence.name, labels_along(hmm, drawn.states), hmm.labels);
        if (request.format != SampleFormat::states) continue;
        constexpr std::size_t per_line = 60;
        out('>', sequence.name, '\n');
        for (std::size_t first = 0; first < sequence.size(); first += per_line) {
            out(spell_path(hmm.model, drawn.states.slice(first, std::min(per_line, sequence.size() - first))), '\n');
        }
    }
    out.flush();
    if (request.length && ended > 0)
        result.notes.push_back(
            std::format("{} reached End before {}", counted(ended, "sample"), counted(length, "symbol")));
    if (!request.length && ended < request.count)
        result.notes.push_back(
            std::format("a sample that had not reached End was cut at {}", counted(length, "symbol")));
    return result;
}

}  // namespace trellis
