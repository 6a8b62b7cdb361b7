#pragma once

// A 16-entry table lookup in every byte lane. Each instruction set has it as one instruction, but xsimd's swizzle
// promises more (any lane from any other), which costs several.

#include <cstdint>

#include "core/kernel.hpp"

namespace trellis {

static TRELLIS_INLINE Vector<std::uint8_t> repeated_table(const std::uint8_t* table) {
    constexpr std::size_t lanes = Vector<std::uint8_t>::size;
    alignas(64) std::uint8_t repeated[lanes];
    for (std::size_t first = 0; first < lanes; first += 16) __builtin_memcpy(repeated + first, table, 16);
    return Vector<std::uint8_t>::load_aligned(repeated);
}

static TRELLIS_INLINE Vector<std::uint8_t> look_up(Vector<std::uint8_t> table, Vector<std::uint8_t> indices) {
#ifdef __AVX512BW__
    return _mm512_shuffle_epi8(table, indices);
#elifdef __AVX2__
    return _mm256_shuffle_epi8(table, indices);
#elifdef __SSSE3__
    return _mm_shuffle_epi8(table, indices);
#elifdef __wasm_simd128__
    return wasm_i8x16_swizzle(table, indices);
#else
    return vqtbl1q_u8(table, indices);
#endif
}

}  // namespace trellis
