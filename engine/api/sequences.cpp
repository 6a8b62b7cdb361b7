#include "api/sequences.hpp"

#include "io/sequence_file.hpp"

namespace trellis {
namespace {

// One human chromosome in a 32-bit heap; a whole genome otherwise.
constexpr std::uint64_t most_kept_symbols = sizeof(void*) == 4 ? 300'000'000 : 4'000'000'000;

}  // namespace

void for_each_sequence(const Input& input, const Alphabet& alphabet, const Session& session, Notes& notes,
                       const SequenceVisitor& visit) {
    LineReader lines = session.read(input);
    SequenceReader reader(lines, alphabet, notes);
    while (std::optional<Sequence> sequence = reader.next()) visit(std::move(*sequence));
}

const Alphabet& biological_alphabet(const Input& input, std::optional<AlphabetKind> chosen, Session& session) {
    return Alphabet::standard(
        chosen ? *chosen : std::min(guess_sequence_alphabet(session.peek(input)).kind(), AlphabetKind::protein));
}

std::shared_ptr<SequenceStore> SequenceStore::of(const Input& input, const Alphabet& alphabet, Session& session) {
    const std::vector<std::string> symbols(alphabet.symbols().begin(), alphabet.symbols().end());
    return session.cached<SequenceStore>(std::pair(input, symbols),
                                         [&] { return std::make_shared<SequenceStore>(input, alphabet, session); });
}

SequenceStore::SequenceStore(Input input, Alphabet alphabet, const Session& session)
    : input_(std::move(input)), alphabet_(std::move(alphabet)), session_(&session) {
    for_each_sequence(input_, alphabet_, session, notes_, [&](Sequence&& sequence) {
        list_.names.push_back(sequence.name);
        list_.lengths.push_back(static_cast<std::uint32_t>(sequence.size()));
        total_length_ += sequence.size();
        if (kept_.empty() || total_length_ <= most_kept_symbols)
            kept_.push_back(std::make_shared<Sequence>(std::move(sequence)));
    });
}

SequenceStore::Shared SequenceStore::at(std::size_t index) {
    if (index >= list_.names.size())
        fail("{} has {}, so there is no record {}", input_.name, counted(list_.names.size(), "record"), index + 1);
    if (index < first_kept_ || index >= first_kept_ + kept_.size()) {
        kept_.clear();
        first_kept_ = index;
        Notes repeated;
        LineReader lines = session_->read(input_);
        SequenceReader reader(lines, alphabet_, repeated);
        for (std::size_t skipped = 0; skipped < index; ++skipped) reader.next();
        std::optional<Sequence> sequence = reader.next();
        if (!sequence) fail("{} has changed since it was opened", input_.name);
        kept_.push_back(std::make_shared<Sequence>(std::move(*sequence)));
    }
    return kept_[index - first_kept_];
}

void SequenceStore::for_each_batch(const std::function<void(std::span<const Shared>, std::size_t)>& visit) const {
    if (kept_.size() == list_.names.size()) return visit(kept_, 0);
    Notes repeated;
    std::size_t index = 0;
    for_each_sequence(input_, alphabet_, *session_, repeated, [&](Sequence&& sequence) {
        const Shared one = std::make_shared<Sequence>(std::move(sequence));
        visit(std::span(&one, 1), index++);
    });
}

std::vector<double> SequenceStore::code_counts() const {
    std::vector<double> counts(alphabet_.code_count());
    for_each_batch([&](std::span<const Shared> batch, std::size_t) {
        for (const Shared& sequence : batch) count_codes(sequence->symbols, counts);
    });
    return counts;
}

CompositionRequest::Result run(const CompositionRequest& request, Session& session) {
    return {SequenceStore::of(request.sequences, Alphabet::standard(request.alphabet), session)->code_counts()};
}

LettersRequest::Result run(const LettersRequest& request, Session& session) {
    const SequenceStore::Shared sequence =
        SequenceStore::of(request.sequences, Alphabet::standard(request.alphabet), session)->at(request.record);
    const std::size_t end = std::min<std::size_t>(request.range.end, sequence->size());
    const std::size_t first = std::min<std::size_t>(request.range.first, end);
    return {static_cast<std::uint32_t>(first), sequence->symbols.slice(first, end - first)};
}

}  // namespace trellis
