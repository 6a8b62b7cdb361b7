#pragma once

#include <span>
#include <vector>

#include "hmm/dense_layout.hpp"
#include "hmm/sweeper.hpp"

namespace trellis {

// Several steps of a pass in one: the product of the matrices is worked out beforehand for every short word. The
// kernels then take words as their codes, and fill only the columns between words.
class DenseWords {
public:
    using Block = Sweeper::Block;

    // 4 or 2; 1 if no such table would stay in the cache.
    static std::size_t length_for(const DenseLayout& layout);

    DenseWords(const DenseLayout& layout, const DenseParameters& parameters, const DenseKernels& kernels, Pass pass);

    // For each column between words, the word that leads to it.
    Block encode(Block block);
    DenseTables tables() const;

    // After encode and a Viterbi sweep: fills in the slots before slots.back().
    void trace(const double* columns, std::span<State> slots);

private:
    void spell(std::size_t word, std::span<Symbol> symbols) const;

    const DenseLayout* layout_;
    const DenseKernels* kernels_;
    bool backward_;
    std::size_t length_;
    AlignedVector<double> matrices_;
    AlignedVector<double> transposed_;
    AlignedVector<double> ones_;  // in place of the emissions, which the products hold
    std::vector<std::uint32_t> offsets_;
    std::vector<std::uint32_t> zeros_;
    // For each cell of transposed_, the slots of the best route up to its last, 16 bits each from the lowest. The
    // smaller of two such numbers is therefore the route that wins a tie.
    std::vector<std::uint64_t> routes_;

    std::vector<Symbol> codes_;
    std::vector<State> between_;
};

}  // namespace trellis
