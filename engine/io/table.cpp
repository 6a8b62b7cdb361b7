#include "io/table.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace trellis {
namespace {

std::vector<std::string> split_outside_quotes(std::string_view line, std::string_view separators) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (const char c : line) {
        if (c == '"')
            quoted = !quoted;
        else if (quoted || !separators.contains(c))
            cells.back() += c;
        else if (!cells.back().empty())
            cells.emplace_back();
    }
    if (cells.back().empty()) cells.pop_back();
    return cells;
}

bool could_be_formula(std::string_view text) {
    return text.size() > 1 && std::string_view("=+-@\"").contains(text.front());
}

}  // namespace

std::vector<std::string> split_cells(std::string_view line) {
    std::vector<std::string> cells = split_outside_quotes(line, " \t;");
    const auto commas_separate = [](const std::string& cell) {
        return cell.starts_with(',') || cell.ends_with(',') || std::ranges::count(cell, ',') > 1;
    };
    if (line.find_first_of("\t;") != std::string_view::npos &&
        std::ranges::none_of(cells, [](const std::string& cell) { return cell.ends_with(','); }))
        return cells;
    return cells.size() == 1 || std::ranges::any_of(cells, commas_separate) ? split_outside_quotes(line, " \t;,")
                                                                            : cells;
}

std::vector<std::string> split_matrix_cells(std::string_view line) {
    std::string plain(line);
    std::ranges::replace_if(plain, [](char c) { return std::string_view("[]|:").contains(c); }, ' ');
    return split_cells(plain);
}

std::string tsv_text(std::string_view text) {
    std::string cell = could_be_formula(text) && !parse_number(text) ? "'" + std::string(text) : std::string(text);
    std::ranges::replace_if(cell, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
    return cell;
}

std::string_view unprotected(std::string_view cell) {
    return cell.starts_with('\'') && could_be_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::string Table::tsv() const {
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        for (const std::string& cell : row) text += (&cell == row.data() ? "" : "\t") + tsv_text(cell);
        text += '\n';
    }
    return text;
}

}  // namespace trellis
