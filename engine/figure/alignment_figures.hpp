#pragma once

#include "figure/cartoon.hpp"
#include "figure/plot.hpp"
#include "search/findings.hpp"

namespace trellis {

// The part of a multiple alignment that is on screen.
struct AlignmentWindow {
    static constexpr double column_width = 13;
    static constexpr double row_height = 17;
    static constexpr double header_height = 68;
    // A target's `second`; its `first` is the index.
    enum Part : std::uint8_t { column, row };

    AlphabetKind alphabet = AlphabetKind::protein;
    std::span<const float> bars;  // per column, from 0 to 1
    std::string bars_title = "conservation";
    std::string_view match_columns;
    Range rows;
    Range columns;
    std::optional<std::size_t> selected_row;
    std::optional<std::size_t> selected_column;
    double name_width = 110;
};

double name_width_for(const Alignment& alignment, double figure_width);
Figure draw_alignment_window(const Alignment& alignment, const AlignmentWindow& window);

// A domain under the profile's consensus, with each residue's confidence. Each column is a target, whose `first` is
// its index.
Figure draw_domain_alignment(const Domain& domain, const std::string& profile, const std::string& sequence,
                             double width, std::optional<std::size_t> selected = std::nullopt);

// The first filter's scores, beside what chance would give.
Plot score_tally_plot(const Findings& findings);

}  // namespace trellis
