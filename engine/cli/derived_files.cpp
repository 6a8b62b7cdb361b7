#include "cli/derived_files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "io/line_reader.hpp"

namespace trellis::cli {

// Within the same second the order is unknown, but a library that is pressed so fast is also read fast.
bool is_up_to_date(const std::string& derived, const std::string& source) {
    struct stat made{};
    struct stat from{};
    return stat(derived.c_str(), &made) == 0 && stat(source.c_str(), &from) == 0 && S_ISREG(from.st_mode) &&
           made.st_mtime >= from.st_mtime && made.st_ctime > from.st_ctime;
}

bool is_binary_library(const std::string& path) {
    std::array<char, binary_profile_mark.size()> mark{};
    return std::ifstream(path, std::ios::binary).read(mark.data(), mark.size()) &&
           std::ranges::equal(mark, binary_profile_mark);
}

}  // namespace trellis::cli
