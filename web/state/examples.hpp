#pragma once

#include <functional>
#include <span>

#include "state/document.hpp"

namespace trellis::web {

struct Example {
    std::string title;
    ViewName view;
    std::function<void(Document&)> apply;
    std::function<bool(const Document&)> is_open;
};

std::span<const Example> examples();

}  // namespace trellis::web
