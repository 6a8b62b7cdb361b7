#include "widgets/why.hpp"

#include <algorithm>

#include "widgets/layout.hpp"

namespace trellis::web::ui {
namespace {

constexpr float line_height = 23;

// Returns the width. Draws only if given a place.
float rich_text(std::string_view text, Face face, Ink ink, std::optional<ImVec2> at = std::nullopt) {
    float width = 0;
    for (bool lowered = false; !text.empty();) {
        const std::size_t mark = std::min({text.find(subscript_begin), text.find(subscript_end), text.size()});
        const Face piece_face = lowered ? Face::small : face;
        if (at)
            draw_text(*at + ImVec2(width, lowered ? font(face)->FontSize - 13 : 0), text.substr(0, mark), piece_face,
                      ink);
        width += width_of(text.substr(0, mark), piece_face);
        lowered = mark < text.size() && text[mark] == subscript_begin;
        text.remove_prefix(std::min(mark + 1, text.size()));
    }
    return width;
}

// Lines break before an equals sign where they can, else between words.
std::vector<std::string_view> broken(std::string_view text, Face face, float width) {
    std::vector<std::string_view> lines;
    while (rich_text(text, face, ink::text) > width) {
        std::size_t cut = 0;
        for (const std::string_view at : {" = ", " "}) {
            for (std::size_t next = text.find(at, 1);
                 next != std::string_view::npos && rich_text(text.substr(0, next), face, ink::text) <= width;
                 next = text.find(at, next + 1))
                cut = next;
            if (cut > 0) break;
        }
        if (cut == 0) break;
        lines.push_back(text.substr(0, cut));
        text.remove_prefix(cut + 1);
    }
    lines.push_back(text);
    return lines;
}

void rich_lines(std::string_view text, Face face, float padding) {
    const float width = available_width();
    const std::vector<std::string_view> lines = broken(text, face, width - 2 * padding);
    ImGui::Dummy({width, static_cast<float>(lines.size()) * line_height + padding + 2});
    announce(without_marks(text), face == Face::heading ? ItemRole::heading : ItemRole::text);
    if (padding > 0)
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour(ink::paper),
                                                  5);
    ImVec2 at = ImGui::GetItemRectMin() + ImVec2(padding, padding * 0.6F);
    for (const std::string_view line : lines) {
        rich_text(line, face, ink::text, at);
        at.y += line_height;
    }
}

void table(const ExplanationBlock& block) {
    std::vector<float> widths(block.rows.front().size());
    Face face = Face::body;
    float total = 0;
    for (const Face tried : {Face::body, Face::small}) {
        face = tried;
        total = 0;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = 0;
            for (std::size_t row = 0; row < block.rows.size(); ++row)
                widths[column] = std::max(
                    widths[column], rich_text(block.rows[row][column], row == 0 ? Face::small : face, ink::text) + 8);
            total += widths[column];
        }
        if (total <= available_width()) break;
    }
    const float slack = std::max(0.0F, std::min(available_width(), 460.0F) - total) /
                        static_cast<float>(std::max<std::size_t>(widths.size(), 2) - 1);
    const float width = total + slack * static_cast<float>(widths.size() - 1);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (std::uint32_t row = 0; row < block.rows.size(); ++row) {
        ImGui::Dummy({width, line_height});
        std::vector<std::string> cells = block.rows[row];
        for (std::string& cell : cells) cell = without_marks(cell);
        announce_row(std::move(cells), row == 0);
        ImVec2 at = ImGui::GetItemRectMin();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (std::ranges::contains(block.marked_rows, row))
            list.AddRectFilled(at, ImGui::GetItemRectMax(), colour(ink::source.faded(0.18F)), 4);
        if (row == 0)
            list.AddLine({at.x, at.y + line_height - 1}, ImGui::GetItemRectMax() - ImVec2(0, 1),
                         colour(ink::muted.faded(0.4F)));
        const Face row_face = row == 0 ? Face::small : face;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string& cell = block.rows[row][column];
            const float indent = column == 0 ? 4 : widths[column] - 4 - rich_text(cell, row_face, ink::text);
            rich_text(cell, row_face, row == 0 ? ink::muted : ink::text,
                      at + ImVec2(indent, row_face == Face::small ? 2 : 1));
            at.x += widths[column] + slack;
        }
    }
    ImGui::PopStyleVar();
    ImGui::Dummy({0, 2});
}

}  // namespace

void explanation(const Explanation& explanation) {
    rich_lines(explanation.title, Face::heading, 0);
    for (const ExplanationBlock& block : explanation.blocks) {
        if (block.kind == BlockKind::text)
            text(block.text);
        else if (block.kind == BlockKind::formula)
            rich_lines(block.text, Face::body, 9);
        else
            table(block);
    }
}

}  // namespace trellis::web::ui
