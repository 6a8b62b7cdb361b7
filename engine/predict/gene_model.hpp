#pragma once

#include "markov/chain.hpp"
#include "predict/reading_frames.hpp"

namespace trellis {

// The fields of a "trellis-genes/1" file. Add fields, but do not rename or drop any.
struct GeneModel {
    static constexpr std::size_t nearest_site = 3;  // bases between a ribosome's site and the start codon
    static constexpr std::size_t site_places = 13;

    std::uint32_t code = 11;
    // Chains of order 5, as the probability of each word's last base: one for each position of the codon, and then one
    // for all of the genome.
    std::vector<std::vector<double>> chains;
    std::vector<double> start_odds;  // of ATG, GTG and TTG: their shares of genes over their shares of the genome
    std::vector<double> site_odds;   // per position of the site and base, against the genome's composition
    std::vector<double> spacers;     // the share of genes whose site is at each distance; last, that of those with none
    TRELLIS_FIELDS(GeneModel, code, chains, start_odds, site_odds, spacers)

    // Throws unless the tables have their sizes, and their numbers are above 0.
    void check() const;
    Chain chain(std::size_t index) const;
};

// A gene on one strand.
struct Placed {
    const Strand* strand;
    Strand::Start start;
    std::uint32_t end;
};

// Before there are any genes, only the chains can be counted, and the site is Shine and Dalgarno's AGGAGG.
GeneModel train_gene_model(std::span<const Strand> strands, std::span<const Placed> genes, const GeneModel* earlier,
                           std::uint32_t code);

// What speaks for a gene, in bits.
struct GeneEvidence {
    double coding = 0;
    double length = 0;
    double start_codon = 0;
    double site = 0;
    TRELLIS_FIELDS(GeneEvidence, coding, length, start_codon, site)

    double total() const { return coding + length + start_codon + site; }
};

class GeneScorer {
public:
    explicit GeneScorer(const GeneModel& model);

    // Calls visit(start, evidence) for each start of a frame, from the nearest to the stop. Those whose coding score
    // leaves no hope are passed over.
    void score(const Strand& strand, const Strand::Frame& frame,
               const std::function<void(Strand::Start, const GeneEvidence&)>& visit) const;
    // Per distance, the odds of the site's being there; last, of there being none.
    std::array<float, GeneModel::site_places + 1> site_terms(const Strand& strand, std::uint32_t start) const;

private:
    const GeneModel* model_;
    double open_codon_bits_;
    Matrix<float> word_bits_;  // per position of the codon
    std::vector<float> site_odds_;
};

}  // namespace trellis
