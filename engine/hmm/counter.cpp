#include "hmm/counter.hpp"

#include <cmath>

namespace trellis {

Counter::Counter(const CompiledHmm& hmm, double pseudocount, DecoderTuning tuning, const Progress& progress)
    : rounds_counts_(pseudocount >= 1e-8), exact_(hmm, tuning, progress) {
    if (!exact_.is_sparse()) return;
    tuning.arithmetic = DecoderTuning::Arithmetic::bracketing;
    bracketing_.emplace(hmm, tuning, progress);
}

Checkpoints Counter::observe(const PagedArray& sequence, Counts* counts) {
    if (bracketing_ && (rounds_counts_ || counts == nullptr)) {
        const Checkpoints above = bracketing_->run(Pass::backward, sequence);
        Checkpoints below = bracketing_->run(Pass::forward, sequence);
        const double rounding = 1e-11 + 1e-13 * std::abs(above.log_probability);
        if (above.log_probability - below.log_probability < rounding)
            return counts != nullptr ? bracketing_->count(sequence, above, *counts) : std::move(below);
    }
    return counts != nullptr ? exact_.count(sequence, exact_.run(Pass::backward, sequence), *counts)
                             : exact_.run(Pass::forward, sequence);
}

}  // namespace trellis
