#pragma once

#include "views/view.hpp"

namespace trellis::web {

std::unique_ptr<View> make_pair_view();

}  // namespace trellis::web
