#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "cli/host.hpp"

namespace trellis::cli {

std::string compress(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (::compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                   bytes.size()) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

ByteSource open_file(const std::string& path) {
    gzFile opened = path == "-" ? gzdopen(0, "rb") : gzopen(path.c_str(), "rb");
    if (opened == nullptr) throw Error(path, 0, std::strerror(errno));  // NOLINT(concurrency-mt-unsafe)
    const std::shared_ptr<gzFile_s> file(opened, gzclose);

    return [file, path](std::span<char> buffer) {
        const int count = gzread(file.get(), buffer.data(), static_cast<unsigned>(buffer.size()));
        int status = Z_OK;
        gzerror(file.get(), &status);
        if (status == Z_ERRNO) throw Error(path, 0, std::strerror(errno));  // NOLINT(concurrency-mt-unsafe)
        if (status != Z_OK) throw Error(path, 0, "the gzip data are damaged or cut short");
        return static_cast<std::size_t>(count);
    };
}

}  // namespace trellis::cli
