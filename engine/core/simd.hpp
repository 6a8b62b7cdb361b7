#pragma once

#include <cstddef>
#include <cstdint>

namespace trellis {

// The instruction sets that every kernel is compiled for. `base` is SSE4.2, NEON or WebAssembly SIMD.
enum class Isa : std::uint8_t { base, avx2, avx512 };

Isa best_isa();
const char* isa_name(Isa isa);

constexpr std::size_t vector_bytes(Isa isa) { return std::size_t{16} << static_cast<unsigned>(isa); }

// A kernel's source file specialises this once per instruction set (see trellis_kernel in CMakeLists.txt).
template <class Kernels, Isa>
Kernels compiled_kernels();

template <class Kernels>
Kernels kernels_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
    if (isa == Isa::avx512) return compiled_kernels<Kernels, Isa::avx512>();
    if (isa == Isa::avx2) return compiled_kernels<Kernels, Isa::avx2>();
#endif
    return compiled_kernels<Kernels, Isa::base>();
}

}  // namespace trellis
