#include "motif/filter_kernel.hpp"

#include "core/kernel.hpp"
#include "core/shuffle.hpp"

namespace trellis {
namespace {

using Bytes = Vector<std::uint8_t>;
constexpr std::size_t lanes = Bytes::size;

// One window per lane. The tables stay in registers, and several vectors share one test, since survivors are rare.
template <std::size_t Lookups>
std::size_t survivors_of(const Lookup* lookups, const std::uint8_t* codes, std::size_t count, std::uint32_t* found) {
    constexpr std::size_t vectors = 4;
    const Bytes rejected(255);
    Bytes tables[Lookups];
    const std::uint8_t* sources[Lookups];
    unrolled<Lookups>([&](auto n) {
        tables[n] = repeated_table(lookups[n].table);
        sources[n] = codes + lookups[n].offset;
    });
    std::size_t total = 0;
    for (std::size_t first = 0; first < count; first += vectors * lanes) {
        Bytes penalties[vectors];
        unrolled<Lookups>([&](auto n) {
            const std::uint8_t* source = sources[n] + first;
            unrolled<vectors>([&](auto v) {
                const Bytes penalty = look_up(tables[n], Bytes::load_unaligned(source + v * lanes));
                penalties[v] = n == 0 ? penalty : xsimd::sadd(penalties[v], penalty);
            });
        });
        if (((penalties[0] & penalties[1] & penalties[2] & penalties[3]) == rejected).mask() ==
            ~std::uint64_t{0} >> (64 - lanes))
            continue;
        constexpr std::size_t vectors_per_word = 64 / lanes;
        unrolled<vectors / vectors_per_word>([&](auto word) {
            std::uint64_t dropped = 0;
            unrolled<vectors_per_word>([&](auto v) {
                const std::uint64_t mask = (penalties[word * vectors_per_word + v] == rejected).mask();
                dropped |= (mask & ~std::uint64_t{0} >> (64 - lanes)) << (v * lanes);
            });
            for (std::uint64_t left = ~dropped; left != 0; left &= left - 1) {
                found[total++] =
                    static_cast<std::uint32_t>(first + word * 64 + static_cast<std::size_t>(__builtin_ctzll(left)));
            }
        });
    }
    return total;
}

std::size_t survivors(const Lookup* lookups, std::size_t lookup_count, const std::uint8_t* codes, std::size_t count,
                      std::uint32_t* found) {
    std::size_t total = 0;
    unrolled<FilterKernels::most_lookups>([&](auto n) {
        if (n + 1 == lookup_count) total = survivors_of<n + 1>(lookups, codes, count, found);
    });
    return total;
}

}  // namespace

template <>
FilterKernels compiled_kernels<FilterKernels, Isa::TRELLIS_ISA>() {
    return {survivors};
}

}  // namespace trellis
