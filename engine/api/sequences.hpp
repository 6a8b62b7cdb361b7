#pragma once

#include <functional>
#include <vector>

#include "api/session.hpp"
#include "sequence/sequence.hpp"

namespace trellis {

using SequenceVisitor = std::function<void(Sequence&&)>;

void for_each_sequence(const Input& input, const Alphabet& alphabet, const Session& session, Notes& notes,
                       const SequenceVisitor& visit);

// The chosen one, or else DNA, RNA or protein by the look of the input's start.
const Alphabet& biological_alphabet(const Input& input, std::optional<AlphabetKind> chosen, Session& session);

// Names and lengths.
struct SequenceList {
    std::vector<std::string> names;
    std::vector<std::uint32_t> lengths;
    TRELLIS_FIELDS(SequenceList, names, lengths)
};

// An input's sequences, for work that needs them more than once. Those that do not fit in memory are read again.
class SequenceStore {
public:
    using Shared = std::shared_ptr<const Sequence>;

    // Kept by the session.
    static std::shared_ptr<SequenceStore> of(const Input& input, const Alphabet& alphabet, Session& session);
    SequenceStore(Input input, Alphabet alphabet, const Session& session);

    const SequenceList& list() const { return list_; }
    const Notes& notes() const { return notes_; }
    std::uint64_t total_length() const { return total_length_; }

    Shared at(std::size_t index);
    // Visits runs of sequences in order, each with the index of its first.
    void for_each_batch(const std::function<void(std::span<const Shared>, std::size_t)>& visit) const;
    std::vector<double> code_counts() const;

private:
    Input input_;
    Alphabet alphabet_;
    const Session* session_;
    SequenceList list_;
    Notes notes_;
    std::uint64_t total_length_ = 0;
    std::vector<Shared> kept_;  // from index first_kept_ on
    std::size_t first_kept_ = 0;
};

// A stretch of one sequence, for showing its letters.
struct LettersRequest {
    struct Result {
        std::uint32_t first = 0;
        std::vector<Symbol> codes;
        TRELLIS_FIELDS(Result, first, codes)
    };

    Input sequences;
    AlphabetKind alphabet = AlphabetKind::dna;
    std::uint32_t record = 0;
    Range range;
    TRELLIS_FIELDS(LettersRequest, sequences, alphabet, record, range)
};

struct CompositionRequest {
    struct Result {
        std::vector<double> counts;  // per code
        TRELLIS_FIELDS(Result, counts)
    };

    Input sequences;
    AlphabetKind alphabet = AlphabetKind::dna;
    TRELLIS_FIELDS(CompositionRequest, sequences, alphabet)
};

LettersRequest::Result run(const LettersRequest& request, Session& session);
CompositionRequest::Result run(const CompositionRequest& request, Session& session);

}  // namespace trellis
