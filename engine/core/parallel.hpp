#pragma once

#include <cstddef>
#include <functional>

namespace trellis {

// Runs task(0) … task(count − 1) on up to `threads` threads, and rethrows the failure with the lowest index.
// The caller itself runs task(0), which may therefore read and write through the host. The page and the library have no
// shared memory, so they run the tasks in turn; the page divides work among workers instead.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task);

unsigned available_threads();

}  // namespace trellis
