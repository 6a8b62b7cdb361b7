#pragma once

#include <optional>
#include <string_view>

namespace trellis {

// A file of assets/, compiled in by scripts/generate.ts and named without its folder and ending: "casino".
std::optional<std::string_view> find_asset(std::string_view name);

}  // namespace trellis
