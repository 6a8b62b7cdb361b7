#pragma once

#include "figure/alignment_figures.hpp"
#include "widgets/canvas.hpp"

namespace trellis::web::ui {

// A multiple alignment of any size, of which only what is on screen is drawn.
class AlignmentView {
public:
    // Sets the window's rows and columns itself. Returns what was clicked.
    const Target* draw(const Alignment& alignment, AlignmentWindow window, std::size_t most_rows);
    const Figure& figure() const { return figure_; }

private:
    Figure figure_;
};

}  // namespace trellis::web::ui
