#pragma once

#include "figure/figure.hpp"
#include "sequence/sequence.hpp"

namespace trellis {

struct CartoonFeature {
    Range range;
    Ink ink;
    std::string text;
};

struct CartoonRow {
    std::string name;
    std::uint32_t length = 0;
    std::vector<CartoonFeature> features;
};

// Sequences as lines to one scale, with boxes on them. Each box is a target: its row and its index there.
Figure draw_cartoon(std::span<const CartoonRow> rows, std::span<const std::string> legend,
                    std::span<const Ink> legend_inks, double width);

}  // namespace trellis
