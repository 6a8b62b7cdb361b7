#pragma once

#include "exercise/kinds.hpp"
#include "state/document.hpp"

namespace trellis::web {

// "trellis-workspace/1": the document as JSON. Large inputs are named by key; the page stores them beside it.
std::string write_workspace(const Document& document);
Document read_workspace(const std::string& name, std::string_view text);

// Opens the example of this title, if any, and then sets the fields that the JSON has. Lessons and open tasks do this.
void set_up(Document& document, std::string_view example, std::string_view fields);

// What the workbench holds for an exercise that takes this material: its model, and its sequence if that is short.
std::vector<std::string> material_in(const Document& document, Material material);

// The keys of the large inputs.
std::vector<std::string> files_of(const Document& document);

}  // namespace trellis::web
