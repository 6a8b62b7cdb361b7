#pragma once

#include "hmm/decoder.hpp"

namespace trellis {

// Baum-Welch's view of a sequence: its probability, and how often it is expected to use each parameter.
//
// In a long left-to-right model, such as a profile, the cells far from the diagonal are too small for one scale, and
// logarithms are forty times slower. Those cells are therefore rounded down in forward and up in backward. P(x) lies
// between the two totals, so if they agree then the paths that were changed hold under 10⁻¹¹ of it. If not, the work
// is redone exactly.
class Counter {
public:
    // Without a pseudocount, even the faintest counts decide a row that has no others, and so none are rounded.
    Counter(const CompiledHmm& hmm, double pseudocount, DecoderTuning tuning = {}, const Progress& progress = {});

    Decoder& decoder() { return exact_; }
    // Of the pass that it returns, only the probability and the place of an impossible symbol are exact.
    Checkpoints observe(const PagedArray& sequence, Counts* counts);

private:
    bool rounds_counts_;
    Decoder exact_;
    std::optional<Decoder> bracketing_;
};

}  // namespace trellis
