#pragma once

#include "hmm/decoder.hpp"

namespace trellis {

struct DecodingPlan {
    bool viterbi = true;
    bool forward = true;
    bool posterior = true;
    bool keep_path = false;
    Decoder::PosteriorVisitor on_posteriors;
};

// What the decoders find in one sequence. In the segments, the label after the model's last stands for a gap.
struct Decoding {
    std::optional<std::size_t> impossible_at;
    std::vector<Range> gaps;
    ViterbiResult viterbi;
    Checkpoints forward;
    Checkpoints backward;
    Segments viterbi_segments;
    Segments posterior_segments;  // at each position, the label with the highest posterior
};

Decoding decode(Decoder& decoder, const PagedArray& sequence, const DecodingPlan& plan);

// The model's labels, and then "gap".
std::vector<std::string> segment_labels(const CompiledHmm& hmm);

std::string why_impossible(const CompiledHmm& hmm, const PagedArray& sequence, std::size_t index);

// How well one label was found, per position.
struct Accuracy {
    double true_positives = 0;
    double known = 0;
    double called = 0;

    double sensitivity() const { return true_positives / known; }
    double precision() const { return true_positives / called; }
    double f1() const { return 2 * true_positives / (known + called); }
};

// Adds to each label's tally. Positions that either leaves without one of those labels are passed over.
void tally_accuracy(const Segments& known, const Segments& called, std::span<Accuracy> by_label);

}  // namespace trellis
