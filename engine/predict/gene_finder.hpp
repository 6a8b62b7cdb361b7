#pragma once

#include "core/progress.hpp"
#include "predict/gene_model.hpp"

namespace trellis {

struct Gene {
    std::uint32_t record = 0;
    std::uint32_t start = 0;  // the leftmost and the rightmost base, from 1, with the stop codon
    std::uint32_t end = 0;
    bool minus = false;
    StartCodon start_codon = StartCodon::atg;
    bool has_stop = true;
    GeneEvidence evidence;
    // The best other start of its frame, if there is one.
    std::uint32_t other_start = 0;
    double other_bits = 0;
    TRELLIS_FIELDS(Gene, record, start, end, minus, start_codon, has_stop, evidence, other_start, other_bits)
};

// Finds the genes of one bacterial genome, which may be in many pieces.
class GeneFinder {
public:
    explicit GeneFinder(std::uint32_t code) : code_(code) {}

    void add(const PagedArray& sequence, std::uint32_t record);

    // From the long reading frames, and then from the genes that each model finds.
    GeneModel train(const Progress& progress) const;
    std::vector<Gene> find(const GeneModel& model) const;

private:
    struct Piece {
        std::uint32_t record;
        Range range;
    };
    struct Candidate {
        Placed placed;
        Range range;  // on the piece's plus strand
        bool minus;
        bool has_stop;
        GeneEvidence evidence;
        std::uint32_t other_start = 0;
        double other_bits = 0;
    };

    Candidate candidate(std::size_t piece, bool minus, const Strand::Frame& frame, Strand::Start start,
                        const GeneEvidence& evidence) const;
    std::vector<Candidate> candidates(std::size_t piece, const GeneScorer& scorer) const;
    // The set with the highest total that overlaps no more than genes do.
    static std::vector<Candidate> best_set(std::vector<Candidate> candidates);

    std::uint32_t code_;
    std::vector<Piece> pieces_;
    std::vector<Strand> strands_;  // two per piece
};

}  // namespace trellis
