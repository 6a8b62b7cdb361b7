#pragma once

#include "api/session.hpp"

namespace trellis {

// `states` and `bed` give the hidden path of the same seed's `fasta`.
TRELLIS_ENUM(SampleFormat, fasta, states, bed)

// For operations whose result is all text.
struct TextResult {
    Notes notes;
    TRELLIS_FIELDS(TextResult, notes)
};

struct SampleRequest {
    using Result = TextResult;
    Input model;
    std::optional<std::uint32_t> length;  // the most, for a model with an End state
    std::uint32_t count = 1;
    std::uint32_t seed = 1;
    SampleFormat format = SampleFormat::fasta;
    TRELLIS_FIELDS(SampleRequest, model, length, count, seed, format)
};

TextResult run(const SampleRequest& request, Session& session);

}  // namespace trellis
