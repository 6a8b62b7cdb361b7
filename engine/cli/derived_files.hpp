#pragma once

#include <string>

namespace trellis::cli {

// Whether an index or a pressed library was made after the last change to its source. A source that was moved or
// copied into place with an old date counts as changed.
bool is_up_to_date(const std::string& derived, const std::string& source);

bool is_binary_library(const std::string& path);

}  // namespace trellis::cli
