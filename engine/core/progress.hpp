#pragma once

#include <functional>
#include <string_view>

namespace trellis {

// Told, many times a second, what long work is doing and which share of that stage is done.
struct Progress {
    std::function<void(std::string_view stage, double done)> listener;

    template <class Count>
    void operator()(std::string_view stage, Count done, Count total) const {
        if (listener && total > 0) listener(stage, static_cast<double>(done) / static_cast<double>(total));
    }
};

}  // namespace trellis
