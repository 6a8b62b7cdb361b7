#pragma once

#include <imgui.h>

#include "figure/figure.hpp"

namespace trellis::web::ui {

void bake_fonts(float pixel_ratio);
ImFont* font(Face face);

void apply_theme(bool dark);
ImU32 colour(Ink ink);

inline constexpr float control_height = 30;

// Sets the face and colour of text until it goes out of scope.
class TextStyle {
public:
    explicit TextStyle(Face face, Ink ink = ink::text) {
        ImGui::PushFont(font(face));
        ImGui::PushStyleColor(ImGuiCol_Text, colour(ink));
    }
    TextStyle(const TextStyle&) = delete;
    TextStyle& operator=(const TextStyle&) = delete;
    ~TextStyle() {
        ImGui::PopStyleColor();
        ImGui::PopFont();
    }
};

}  // namespace trellis::web::ui
