#pragma once

// For kernel source files only. Each is compiled once per instruction set, so it keeps its functions in an unnamed
// namespace and works on raw pointers: the linker could give a shared inline function to a processor that lacks
// its instructions.

#include <cstddef>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "core/simd.hpp"

#define TRELLIS_INLINE inline __attribute__((always_inline))

namespace trellis {

template <class T>
using Vector = xsimd::batch<T, xsimd::TRELLIS_ARCH>;

// body(0) … body(Count − 1) with constant indices, which keeps arrays of vectors in registers.
template <std::size_t Count, class Body>
TRELLIS_INLINE void unrolled(Body body) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) __attribute__((always_inline)) {
        (body(std::integral_constant<std::size_t, Index>{}), ...);
    }(std::make_index_sequence<Count>{});
}

}  // namespace trellis
