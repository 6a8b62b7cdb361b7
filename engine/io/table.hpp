#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace trellis {

// The filled cells of a row, separated by tabs, spaces, semicolons or commas, and perhaps quoted. A comma is a decimal
// mark if it stands inside a number and something else separates the cells.
std::vector<std::string> split_cells(std::string_view line);

// The same, without the brackets, bars and colons that decorate a matrix.
std::vector<std::string> split_matrix_cells(std::string_view line);

// Users' text for a TSV cell: on one line, and not a formula to a spreadsheet.
std::string tsv_text(std::string_view text);
// Undoes the protection of tsv_text.
std::string_view unprotected(std::string_view cell);

// Rows of text, for showing and saving.
struct Table {
    std::vector<std::vector<std::string>> rows;  // the first is the header

    std::string tsv() const;
};

}  // namespace trellis
