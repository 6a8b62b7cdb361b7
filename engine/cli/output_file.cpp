#include "cli/output_file.hpp"

#include <cerrno>
#include <chrono>
#include <cstring>
#include <utility>

#include "core/error.hpp"

namespace trellis::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path)
    : name_(path.empty() || path == "-" ? "standard output" : path), target_(path) {
    if (name_ != path) return;
    std::error_code ignored;
    // A device or a pipe cannot be replaced, and a link should keep pointing at its file.
    const bool regular = fs::is_regular_file(target_, ignored);
    if (regular && fs::is_symlink(target_, ignored)) target_ = fs::canonical(target_);
    if (regular || !fs::exists(target_, ignored)) {
        draft_ =
            std::format("{}.{:x}.part", target_.string(), std::chrono::system_clock::now().time_since_epoch().count());
    }
    file_ = std::fopen((draft_.empty() ? target_ : draft_).c_str(), draft_.empty() ? "wb" : "wbx");
    if (file_ == nullptr) fail();
    if (regular) fs::permissions(draft_, fs::status(target_).permissions(), ignored);
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (file_ != nullptr && file_ != stdout) static_cast<void>(std::fclose(file_));
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
    if ((file_ == stdout ? std::fflush(file_) : std::fclose(std::exchange(file_, nullptr))) != 0) fail();
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
}

void OutputFile::fail() const {
    throw Error(name_, 0, std::strerror(errno));  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace trellis::cli
