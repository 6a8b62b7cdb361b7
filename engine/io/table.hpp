#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trellis {

// The filled cells of a row, separated by tabs, spaces, semicolons or commas, and perhaps quoted. A comma is a decimal
// mark if it stands inside a number and something else separates the cells. Marks that surely group thousands are
// dropped.
std::vector<std::string> split_cells(std::string_view line);

// A tab, or else a semicolon, or else a comma.
char separator_of(std::string_view line);
// The cells as a spreadsheet had them, spaces and all, up to the last separator.
std::vector<std::string> cells_between(std::string_view line, char separator);
// Only the filled ones.
std::vector<std::string> spreadsheet_cells(std::string_view line);

// "1 200", "1'200,5", "1,200,000" or "1.200,5" without the marks that group its digits.
std::optional<std::string> ungrouped(std::string_view cell);
// "1,200" or "1.200": a thousand and more, or one and a bit.
bool has_doubtful_mark(std::string_view cell);

// The cells of split_cells, without the brackets, bars and colons that decorate a matrix.
std::vector<std::string> split_matrix_cells(std::string_view line);

// Starts with '#', but not with a spreadsheet's error, such as #DIV/0! or #N/A.
bool is_table_comment(std::string_view line);

// Users' text for a TSV cell: on one line, and not a formula to a spreadsheet.
std::string tsv_text(std::string_view text);
// Undoes the protection of tsv_text.
std::string_view unprotected(std::string_view cell);

// TSV that was written with tsv_text, by RFC 4180.
std::string as_csv(std::string_view tsv);

// Rows of text, for showing and saving.
struct Table {
    std::vector<std::vector<std::string>> rows;  // the first is the header

    std::string tsv() const;
};

}  // namespace trellis
