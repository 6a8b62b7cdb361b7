#include "io/bed.hpp"

#include <cmath>

#include "io/table.hpp"

namespace trellis {
namespace {

std::optional<std::uint32_t> parse_position(std::string cell) {
    // A spreadsheet may group the thousands.
    if (cell.size() > 4 && cell[cell.size() - 4] == ',') std::erase(cell, ',');
    const std::optional<double> number = parse_number(cell);
    if (!number || *number < 0 || *number > max_sequence_length || *number != std::floor(*number)) return std::nullopt;
    return static_cast<std::uint32_t>(*number);
}

// Tabs first, so that names can hold spaces.
std::vector<std::string> bed_cells(std::string_view line) {
    std::vector<std::string> cells;
    for (const std::string_view cell : split(line, "\t")) cells.emplace_back(trim(cell, " \""));
    return cells.size() >= 3 ? cells : split_cells(line);
}

}  // namespace

std::vector<BedRow> read_bed(LineReader& lines) {
    std::vector<BedRow> rows;
    for (std::string_view line; lines.next_filled(line);) {
        if (line.starts_with('#') || line.starts_with("track ") || line.starts_with("browser ")) continue;
        const std::vector<std::string> cells = bed_cells(line);
        if (rows.empty() && (cells.size() < 3 || (!parse_number(cells[1]) && !parse_number(cells[2]))))
            continue;  // a title or header
        if (cells.size() < 3) lines.fail("a BED row needs a sequence name, a start and an end");
        const std::optional<std::uint32_t> first = parse_position(cells[1]);
        const std::optional<std::uint32_t> end = parse_position(cells[2]);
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
