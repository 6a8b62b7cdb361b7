#pragma once

#include <cstddef>
#include <format>
#include <stdexcept>
#include <string>
#include <vector>

namespace trellis {

// A fault in the user's input. what() reads "FILE:LINE: cause", less the parts that are unknown.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : std::runtime_error(cause) {}
    Error(const std::string& file, std::size_t line, const std::string& cause)
        : std::runtime_error(file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause) {}
};

template <class... Arguments>
[[noreturn]] void fail(std::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw Error(std::format(cause, std::forward<Arguments>(arguments)...));
}

inline constexpr std::string_view out_of_memory =
    "there is not enough memory for this; split the input into smaller parts";

// What was assumed or adjusted on the way to a result, in sentences for the user.
using Notes = std::vector<std::string>;

}  // namespace trellis
