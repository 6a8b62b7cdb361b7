#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace trellis {

// Fills as much of the buffer as it likes and says how much; 0 at the end. Gzip is already unpacked.
using ByteSource = std::function<std::size_t(std::span<char>)>;
using TextSink = std::function<void(std::string_view)>;

// The text must outlive the source.
ByteSource bytes_of(std::string_view text);

// HMMER's binary format 3/f is the one input that is not text.
inline constexpr std::string_view binary_profile_mark = "\xBA\xED\xED\xE8";

// Text a line at a time, in constant memory. It removes a byte-order mark, accepts any line ending, and refuses
// what is not text.
class LineReader {
public:
    LineReader(std::string file, ByteSource source);

    const std::string& file() const { return file_; }
    // Of the line last read, from 1.
    std::size_t line_number() const { return line_number_; }
    // The first 64 kB or so, for telling formats apart. Only before the first read.
    std::string_view head() const { return {buffer_.data(), end_}; }

    // A line, or a part of one that is too long for the buffer. The view lasts until the next call.
    bool next_piece(std::string_view& piece);
    bool piece_starts_line() const { return starts_line_; }
    // Extends the piece just read to the end of its line.
    std::string_view complete(std::string_view piece);

    // A whole line, with non-breaking spaces made plain and blanks trimmed from its end.
    bool next(std::string_view& line);
    // The same, passing over lines that hold nothing, or only a spreadsheet's separators.
    bool next_filled(std::string_view& line);
    std::string rest();

    // Hands over a file that starts with `binary_profile_mark`, as it is and from its start.
    ByteSource release();

    [[noreturn]] void fail(const std::string& cause) const { fail_at(line_number_, cause); }
    [[noreturn]] void fail_at(std::size_t line, const std::string& cause) const { throw Error(file_, line, cause); }

private:
    // Returns where the new bytes start.
    std::size_t read_more();
    void unify_line_ends(std::size_t first);
    void refill();

    std::string file_;
    ByteSource source_;
    std::vector<char> buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    bool exhausted_ = false;
    bool after_carriage_return_ = false;
    bool starts_line_ = true;
    bool ends_line_ = true;
    std::size_t line_number_ = 0;
    std::string long_line_;
};

}  // namespace trellis
