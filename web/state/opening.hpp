#pragma once

#include "state/slots.hpp"

namespace trellis::web {

// Puts a dropped or pasted input where it belongs, judging by its first text, and shows that view.
// Throws if it belongs nowhere.
void open_input(Document& document, const Input& input, std::string_view head, std::optional<Slot> slot = std::nullopt);

}  // namespace trellis::web
