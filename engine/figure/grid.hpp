#pragma once

#include <optional>

#include "core/matrix.hpp"
#include "figure/figure.hpp"

namespace trellis {

struct Cell {
    std::uint32_t row = 0;
    std::uint32_t column = 0;

    bool operator==(const Cell&) const = default;
};

// A matrix of numbers, each on a tint that shows its size.
struct Grid {
    std::string name;
    std::string corner;
    std::vector<std::string> row_names;
    std::vector<std::string> column_names;
    Matrix<double> values;
    std::optional<int> decimals;  // else four significant digits
    std::optional<Cell> selected;

    // With every digit, the header first.
    std::vector<std::vector<std::string>> rows() const;
};

// Each cell is a target: its row and column.
Figure draw_grid(const Grid& grid);

}  // namespace trellis
