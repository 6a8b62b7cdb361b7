#pragma once

#include <optional>

#include "figure/figure.hpp"
#include "motif/logo.hpp"

namespace trellis {

// `automatic` is classic for DNA and RNA, and chemistry for protein.
TRELLIS_ENUM(ColourScheme, automatic, classic, chemistry, charge, hydrophobicity, colour_blind, black)

struct LogoStyle {
    std::string title;
    ColourScheme colours = ColourScheme::automatic;
    bool error_bars = false;
    std::optional<Range> shown;
    std::optional<Range> highlighted;
    int first_number = 1;  // of the motif's first position
    std::size_t stacks_per_row = 40;
    double stack_width = 30;
    double row_height = 140;
};

Ink letter_ink(char letter, AlphabetKind kind, ColourScheme scheme = ColourScheme::automatic);

// Each stack is a target, whose `first` is its position.
Figure draw_logo(const Motif& motif, const LogoSettings& settings, const LogoStyle& style);

// Letters alone, in bits, for lists and comparisons.
void draw_bare_logo(Figure& figure, const Motif& motif, Box box);

}  // namespace trellis
