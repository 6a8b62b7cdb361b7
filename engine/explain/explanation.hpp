#pragma once

#include <string>
#include <vector>

#include "core/fields.hpp"

namespace trellis {

// In a formula, a subscript stands between these two characters.
inline constexpr char subscript_begin = '\x0E';
inline constexpr char subscript_end = '\x0F';

inline std::string sub(std::string_view text) { return subscript_begin + std::string(text) + subscript_end; }

// Subscripts in brackets: "v[L](4)".
std::string without_marks(std::string_view formula);

TRELLIS_ENUM(BlockKind, text, formula, table)

struct ExplanationBlock {
    BlockKind kind = BlockKind::text;
    std::string text;
    std::vector<std::vector<std::string>> rows;  // the first is the header
    std::vector<std::uint32_t> marked_rows;
    TRELLIS_FIELDS(ExplanationBlock, kind, text, rows, marked_rows)
};

// Why a number is what it is, with the real values filled in.
struct Explanation {
    std::string title;
    std::vector<ExplanationBlock> blocks;
    TRELLIS_FIELDS(Explanation, title, blocks)

    void say(std::string text) { blocks.push_back({BlockKind::text, std::move(text)}); }
    void formula(std::string text) { blocks.push_back({BlockKind::formula, std::move(text)}); }
    void table(std::vector<std::string> header) { blocks.push_back({BlockKind::table, "", {std::move(header)}}); }
    // Of the table begun last.
    void row(std::vector<std::string> cells, bool marked = false);

    std::string plain_text() const;
};

}  // namespace trellis
