#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstring>
#include <string_view>
#include <vector>

#include "io/line_reader.hpp"

namespace trellis {

// A number to so many significant digits, as printf's %g would write it.
struct Digits {
    double value;
    int count = 6;
};

inline constexpr std::size_t longest_number = 32;

// Returns the end of what it wrote.
inline char* write_digits(char* room, Digits number) {
    return std::to_chars(room, room + longest_number, number.value, std::chars_format::general, number.count).ptr;
}

// Collects small pieces of text and hands them on in large ones. Call flush() at the end.
class Writer {
public:
    explicit Writer(TextSink sink) : sink_(std::move(sink)), buffer_(capacity) {}

    template <class... Pieces>
    void operator()(const Pieces&... pieces) {
        (put(pieces), ...);
    }

    void flush() {
        if (used_ > 0) sink_({buffer_.data(), used_});
        used_ = 0;
    }

private:
    static constexpr std::size_t capacity = 1 << 18;

    char* room_for(std::size_t bytes) {
        if (used_ + bytes > capacity) flush();
        return buffer_.data() + used_;
    }

    void put(std::string_view text) {
        char* const room = room_for(text.size());
        if (text.size() > capacity) return sink_(text);
        used_ += text.copy(room, text.size());
    }

    void put(char c) {
        *room_for(1) = c;
        ++used_;
    }

    void put(std::integral auto number) {
        char* const room = room_for(longest_number);
        used_ += static_cast<std::size_t>(std::to_chars(room, room + longest_number, number).ptr - room);
    }

    void put(Digits number) {
        char* const room = room_for(longest_number);
        used_ += static_cast<std::size_t>(write_digits(room, number) - room);
    }

    TextSink sink_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
};

// What `write` puts into a Writer, as a string.
template <class Write>
std::string written(Write write) {
    std::string text;
    Writer writer([&](std::string_view piece) { text += piece; });
    write(writer);
    writer.flush();
    return text;
}

}  // namespace trellis
