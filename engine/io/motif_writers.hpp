#pragma once

#include "motif/motif.hpp"

namespace trellis {

// `counts` and `probabilities` have a row per letter, and the `_by_position` ones a row per position.
TRELLIS_ENUM(MotifFormat, data, jaspar, meme, transfac, homer, counts, counts_by_position, probabilities,
             probabilities_by_position, sites, consensus)

// `e_values` go into MEME's format, if there are any.
std::string write_motifs(std::span<const Motif> motifs, MotifFormat format, Notes& notes,
                         const Background& background = {}, std::span<const double> e_values = {});

}  // namespace trellis
