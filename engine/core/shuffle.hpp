#pragma once

// Moves between lanes. Each instruction set does these in one or two instructions, but xsimd's swizzle and shuffle
// promise more (any lane from any other), which costs several.

#include <cstdint>

#include "core/kernel.hpp"

namespace trellis {

// Lanes First, First + Step, … of the two vectors laid end to end.
template <std::size_t First, std::size_t Step = 1, class T>
static TRELLIS_INLINE Vector<T> lanes_from(Vector<T> low, Vector<T> high) {
    using Lanes [[gnu::vector_size(sizeof(low))]] = T;
    return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) __attribute__((always_inline)) {
        return __builtin_bit_cast(
            typename Vector<T>::register_type,
            __builtin_shufflevector(__builtin_bit_cast(Lanes, low.data), __builtin_bit_cast(Lanes, high.data),
                                    (First + Step * Lane)...));
    }(std::make_index_sequence<Vector<T>::size>{});
}

// Each lane takes the value from `By` lanes lower; the lowest take the top of `below`.
template <std::size_t By = 1, class T>
static TRELLIS_INLINE Vector<T> moved_up(Vector<T> values, Vector<T> below) {
    return lanes_from<Vector<T>::size - By>(below, values);
}

template <class T>
inline constexpr std::size_t lane_doublings = __builtin_ctzll(Vector<T>::size);

// All the lanes combined.
template <class T, class Combine>
static TRELLIS_INLINE T folded(Vector<T> values, Combine combine) {
    unrolled<lane_doublings<T>>([&](auto step) __attribute__((always_inline)) {
        values = combine(values, lanes_from<(Vector<T>::size / 2 >> step)>(values, values));
    });
    using Lanes [[gnu::vector_size(sizeof(values))]] = T;
    return __builtin_bit_cast(Lanes, values.data)[0];
}

template <class T>
static TRELLIS_INLINE T largest_lane(Vector<T> values) {
    return folded(values, [](Vector<T> a, Vector<T> b) { return xsimd::max(a, b); });
}

template <class T>
static TRELLIS_INLINE T lane_sum(Vector<T> values) {
    return folded(values, [](Vector<T> a, Vector<T> b) { return a + b; });
}

// For look_up, a table of 16 bytes.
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
