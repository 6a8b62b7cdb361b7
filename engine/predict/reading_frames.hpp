#pragma once

#include "sequence/sequence.hpp"

namespace trellis {

inline constexpr std::uint32_t shortest_gene = 90;  // with its stop codon
inline constexpr std::size_t word_length = 6;
inline constexpr std::size_t word_count = 1 << 2 * word_length;

// `edge` stands for a start that lies beyond the end of the sequence.
TRELLIS_ENUM(StartCodon, atg, gtg, ttg, edge)

// One strand of a stretch without gaps, with every place where a gene could lie.
struct Strand {
    struct Start {
        std::uint32_t position;
        StartCodon codon;
    };
    struct Frame {
        std::uint32_t end;  // after its stop codon
        bool has_stop;
        Range starts;  // from the farthest to the nearest
    };

    // In genetic code 4, TGA is tryptophan.
    Strand(std::span<const std::uint8_t> codes, bool tga_stops);

    // Per position, the six bases that end there. An ambiguity code counts as a C, which neither starts nor stops a
    // gene.
    std::vector<std::uint16_t> words;
    std::vector<Start> starts;
    std::vector<Frame> frames;
};

// From a start codon, without the stop.
std::string translate(std::span<const Symbol> codes, bool has_start, bool tga_stops);

}  // namespace trellis
