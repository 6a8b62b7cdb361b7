#pragma once

#include "state/document.hpp"

namespace trellis::web {

// "trellis-workspace/1": the document as JSON. Large inputs are named by key; the page stores them beside it.
std::string write_workspace(const Document& document);
Document read_workspace(const std::string& name, std::string_view text);

// The keys of the large inputs.
std::vector<std::string> files_of(const Document& document);

}  // namespace trellis::web
