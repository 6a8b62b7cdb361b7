#include "widgets/fields.hpp"

#include <cmath>

namespace trellis::web::ui {

std::optional<std::string> field(Field description, std::string_view value, ImVec2 size) {
    ImGui::Dummy(size);
    announce(description.label);
    // A column scrolled out of sight keeps its fields, so that Tab can reach them; a table's many cells do not.
    if (description.kind == FieldKind::cell && !ImGui::IsItemVisible()) return std::nullopt;
    description.box = screen_box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    description.clip =
        screen_box(ImGui::GetWindowDrawList()->GetClipRectMin(), ImGui::GetWindowDrawList()->GetClipRectMax());
    return overlay().add(std::move(description), value);
}

std::optional<std::string> text_field(const std::string& label, std::string_view value,
                                      const std::string& placeholder) {
    hint(label);
    space(-5);
    return field({.label = label, .placeholder = placeholder}, value, {available_width(), control_height});
}

std::optional<double> number_field(const std::string& label, const std::string& shown, Limits limits, float width) {
    static std::string refused;  // the field whose last text was no number: only one has the focus
    std::optional<std::string> typed =
        field({.label = label, .kind = FieldKind::number, .invalid = refused == label}, shown, {width, control_height});
    if (!typed) return std::nullopt;
    if (limits.whole) std::erase(*typed, ',');
    const std::optional<double> number = parse_number(*typed);
    const bool fits =
        number && *number >= limits.low && *number <= limits.high && (!limits.whole || *number == std::floor(*number));
    refused = fits ? "" : label;
    return fits ? number : std::nullopt;
}

std::optional<double> number_row(const std::string& label, double value, Limits limits) {
    constexpr float width = 92;
    const float right = ImGui::GetCursorPosX() + std::min(available_width(), 340.0F);
    inline_label(label, ink::text);
    ImGui::SameLine(right - width);
    return number_field(label, limits.whole ? std::format("{:.0f}", value) : editable(value), limits, width);
}

std::string editable(double value) {
    const std::string exact = exact_number(value);
    return exact.size() <= 7 ? exact : std::format("{:.4g}", value);
}

}  // namespace trellis::web::ui
