#pragma once

#include <cstddef>
#include <functional>

namespace trellis {

// Runs task(0) … task(count − 1) on up to `threads` threads, and rethrows the failure with the lowest index.
// WebAssembly has no shared memory here, so it runs them in turn; the page divides work among workers instead.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task);

unsigned available_threads();

}  // namespace trellis
