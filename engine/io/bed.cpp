#include "io/bed.hpp"

#include <algorithm>
#include <cmath>

#include "io/table.hpp"

namespace trellis {
namespace {

// Or a header. Of a spreadsheet's title, one word may be a number.
bool is_title(std::string_view line, std::span<const std::string> cells, bool from_spreadsheet) {
    if (cells.size() < 3) return true;
    const auto numbers = std::ranges::count_if(cells.subspan(1, 2),
                                               [](const std::string& cell) { return parse_number(cell).has_value(); });
    return numbers == 0 || (numbers == 1 && from_spreadsheet && spreadsheet_cells(line).size() < 3);
}

}  // namespace

std::optional<std::uint32_t> bed_position(std::string cell) {
    // Positions are whole, so a mark before the last three digits groups the thousands.
    if (has_doubtful_mark(cell)) cell.erase(cell.size() - 4, 1);
    if (cell.size() > 7 && cell[cell.size() - 4] == '.') return std::nullopt;
    const std::optional<double> number = parse_number(cell);
    if (!number || *number < 0 || *number > max_sequence_length || *number != std::floor(*number)) return std::nullopt;
    return static_cast<std::uint32_t>(*number);
}

// A spreadsheet's cells first, so that names can hold spaces and quotes.
std::vector<std::string> bed_cells(std::string_view line) {
    // Between spaces, commas and semicolons belong to later fields, such as a colour.
    const std::vector<std::string_view> words = split(line.contains('\t') ? std::string_view() : line);
    if (words.size() >= 3 && std::ranges::all_of(words[1], is_digit) && std::ranges::all_of(words[2], is_digit))
        return line.contains('"') ? split_cells(line) : std::vector<std::string>(words.begin(), words.end());
    std::vector<std::string> cells = spreadsheet_cells(line);
    if (cells.size() < 3) return split_cells(line);
    for (std::string& cell : std::span(cells).subspan(1, 2)) cell = ungrouped(cell).value_or(cell);
    return cells;
}

std::vector<BedRow> read_bed(LineReader& lines) {
    std::vector<BedRow> rows;
    const bool from_spreadsheet = std::ranges::any_of(split(lines.head(), "\n"), [](std::string_view line) {
        const std::vector<std::string> cells = spreadsheet_cells(line);
        return cells.size() >= 3 && bed_position(cells[1]);
    });
    for (std::string_view line; lines.next_filled(line);) {
        if (is_table_comment(line) || line.starts_with("track ") || line.starts_with("browser ")) continue;
        const std::vector<std::string> cells = bed_cells(line);
        if (rows.empty() && is_title(line, cells, from_spreadsheet)) continue;
        if (cells.size() < 3) lines.fail("a BED row needs a sequence name, a start and an end");
        const std::optional<std::uint32_t> first = bed_position(cells[1]);
        const std::optional<std::uint32_t> end = bed_position(cells[2]);
        if (!first || !end) lines.fail(std::format("'{}' is not a position", shortened(cells[first ? 2 : 1], 30)));
        if (*end < *first) lines.fail(std::format("the end, {}, comes before the start, {}", *end, *first));
        rows.push_back({std::string(unprotected(cells[0])),
                        {*first, *end},
                        cells.size() > 3 ? std::string(unprotected(cells[3])) : "",
                        lines.line_number()});
    }
    return rows;
}

void write_bed(Writer& out, std::string_view sequence, const Segments& segments, std::span<const std::string> labels) {
    const std::string name = tsv_text(sequence);
    std::vector<std::string> cells;
    for (const std::string& label : labels) cells.push_back(tsv_text(label));
    segments.for_each_in({0, segments.length}, [&](Range range, Label label) {
        out(name, '\t', range.first, '\t', range.end, '\t', cells[label], '\n');
    });
}

}  // namespace trellis
