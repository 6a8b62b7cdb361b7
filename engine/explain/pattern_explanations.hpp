#pragma once

#include "explain/explanation.hpp"
#include "pattern/pattern.hpp"

namespace trellis {

// Each element with its chance, and the letters that it took in `word` if one is given.
Explanation explain_pattern(const Pattern& pattern, std::span<const double> background, std::string_view word);

}  // namespace trellis
