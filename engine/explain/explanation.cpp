#include "explain/explanation.hpp"

#include <algorithm>

namespace trellis {
std::string without_marks(std::string_view formula) {
    std::string text;
    for (const char c : formula) text += c == subscript_begin ? "[" : c == subscript_end ? "]" : std::string(1, c);
    return text;
}

namespace {

std::string aligned(const ExplanationBlock& table) {
    std::vector<std::size_t> widths;
    for (const auto& row : table.rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], character_count(without_marks(row[i])));
    }
    std::string text;
    for (std::uint32_t r = 0; r < table.rows.size(); ++r) {
        std::string line = std::ranges::contains(table.marked_rows, r) ? "* " : "  ";
        for (std::size_t i = 0; i < table.rows[r].size(); ++i) {
            const std::string cell = without_marks(table.rows[r][i]);
            line += cell + std::string(widths[i] - character_count(cell) + 2, ' ');
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

}  // namespace

void Explanation::row(std::vector<std::string> cells, bool marked) {
    ExplanationBlock& table = blocks.back();
    if (marked) table.marked_rows.push_back(static_cast<std::uint32_t>(table.rows.size()));
    table.rows.push_back(std::move(cells));
}

std::string Explanation::plain_text() const {
    std::string text = without_marks(title) + "\n";
    for (const ExplanationBlock& block : blocks)
        text += "\n" + (block.kind == BlockKind::table ? aligned(block) : without_marks(block.text) + "\n");
    return text;
}

}  // namespace trellis
