#pragma once

#include "hmm/decoding.hpp"

namespace trellis {

// Of all the paths that the model allows, the one whose positions have the highest sum of their class's posteriors
// (Käll, Krogh and Sonnhammer 2005). `class_of` is per label, and so is the result per position. There are no silent
// states.
std::vector<Label> most_accurate_classes(Decoder& decoder, const PagedArray& sequence, std::span<const Label> class_of);

// The model with only the states of one label.
Hmm only_label(Hmm hmm, std::string_view label);

}  // namespace trellis
