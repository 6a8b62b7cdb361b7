#include "core/simd.hpp"

#include <xsimd/xsimd.hpp>

namespace trellis {

Isa best_isa() {
    const auto available = xsimd::available_architectures();
    if (available.has(xsimd::avx512vbmi{})) return Isa::avx512;
    return available.has(xsimd::avx2{}) ? Isa::avx2 : Isa::base;
}

const char* isa_name(Isa isa) {
    if (isa == Isa::avx512) return "AVX-512";
    if (isa == Isa::avx2) return "AVX2";
#ifdef __wasm__
    return "WebAssembly SIMD";
#elifdef __x86_64__
    return "SSE4.2";
#else
    return "NEON";
#endif
}

}  // namespace trellis
