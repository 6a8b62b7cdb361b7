#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace trellis::cli {

// Standard output, or a file that is replaced only once all of it has been written.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view text);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path draft_;  // empty when writing in place
    std::FILE* file_ = stdout;
};

}  // namespace trellis::cli
