// libFuzzer's target: see scripts/fuzz.

#include <fstream>

#include "opening.hpp"

// The samples go to the corpus, which is the last argument.
// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter): libFuzzer's signature
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::string_view corpus = (*arguments)[*count - 1];
    for (std::size_t index = 0; const std::string& text : trellis::fuzz::samples())
        std::ofstream(std::format("{}/sample-{}", corpus, index++)) << text;
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    trellis::fuzz::opens({bytes, size});
    return 0;
}
