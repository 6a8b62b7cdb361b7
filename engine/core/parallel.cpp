#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace trellis {

unsigned available_threads() {
#ifdef __wasm__
    return 1;
#else
    return std::max(1U, std::thread::hardware_concurrency());
#endif
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(count);
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                task(index);
            } catch (...) {
                failures[index] = std::current_exception();
                next = count;
            }
        }
    };
    std::vector<std::thread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>({count, threads, available_threads()}))
        helpers.emplace_back(work);
    work();
    for (std::thread& helper : helpers) helper.join();
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace trellis
