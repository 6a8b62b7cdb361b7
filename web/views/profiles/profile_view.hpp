#pragma once

#include "views/view.hpp"

namespace trellis::web {

std::unique_ptr<View> make_profile_view();

}  // namespace trellis::web
