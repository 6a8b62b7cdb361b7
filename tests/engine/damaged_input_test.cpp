#include "../fuzz/opening.hpp"
#include "core/random.hpp"
#include "support.hpp"

namespace trellis {
namespace {

std::string damaged(std::string text, Random& random) {
    const std::array<std::string, 10> pieces = {"\n", "", "-1", "1e999", "4294967296", "\t", ">", "//\n", "\"", "\xFF"};
    for (std::size_t edits = 1 + random.below(3); edits > 0 && !text.empty(); --edits)
        text.replace(random.below(text.size()), random.below(2) == 0 ? 1 : random.below(40),
                     pieces.at(random.below(pieces.size())));
    return text;
}

TEST_CASE("a damaged file is read or refused, and does no worse") {
    Random random(1);
    for (const std::string& sample : fuzz::samples()) {
        INFO(sample);
        REQUIRE(fuzz::opens(sample));
        for (int trial = 0; trial < 40; ++trial) {
            const std::string text = damaged(sample, random);
            INFO(text);
            CHECK_NOTHROW(fuzz::opens(text));
        }
    }
}

TEST_CASE("a quotation that is never closed is refused") { CHECK_FALSE(fuzz::opens("'\nPA\n#NEXUS\n")); }

}  // namespace
}  // namespace trellis
