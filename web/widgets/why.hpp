#pragma once

#include "explain/explanation.hpp"

namespace trellis::web::ui {

void explanation(const Explanation& explanation);

}  // namespace trellis::web::ui
