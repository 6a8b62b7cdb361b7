#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/simd.hpp"
#include "motif/filter_kernel.hpp"
#include "motif/motif.hpp"

namespace trellis {

struct Hit {
    double score = 0;
    std::uint32_t start = 0;  // leftmost, from 0
    std::uint32_t motif = 0;
    bool minus = false;
};

// Finds every window that scores at least its matrix's threshold. A rounded vector filter, which errs only on the
// safe side, discards nearly all windows; the rest are scored exactly. Windows with an ambiguity code never match.
class Scanner {
public:
    Scanner(const Alphabet& alphabet, bool both_strands, Isa isa = best_isa());

    void add(const ScoreMatrix& matrix, double threshold, std::uint32_t motif);

    // Appends the hits that start within `starts`. Safe to call from several threads.
    void scan(const PagedArray& sequence, Range starts, std::vector<Hit>& hits) const;

private:
    struct Probe {
        Matrix<double> bits;  // [position][code], as read on the given strand
        double threshold;
        std::uint32_t motif;
        bool minus;
        std::vector<Lookup> lookups;
    };

    void add_strand(const ScoreMatrix& matrix, double threshold, std::uint32_t motif, bool minus);

    const Alphabet* alphabet_;
    bool both_strands_;
    FilterKernels kernels_;
    std::vector<Probe> probes_;
    std::size_t widest_ = 0;
};

// Tallies the stretches free of ambiguity codes, to tell how many windows of any width can be scored.
class WindowCounter {
public:
    void add(const PagedArray& sequence, const Alphabet& alphabet);
    std::uint64_t scored(std::size_t width) const { return windows_in(clean_lengths_, width); }
    std::uint64_t skipped(std::size_t width) const { return windows_in(lengths_, width) - scored(width); }

private:
    using Tally = std::map<std::size_t, std::uint64_t>;
    static std::uint64_t windows_in(const Tally& lengths, std::size_t width);

    Tally lengths_;
    Tally clean_lengths_;
};

}  // namespace trellis
