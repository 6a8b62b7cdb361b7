#pragma once

#include <list>
#include <mutex>

namespace trellis {

// Working memory on loan from a stock that lasts, since fresh memory is slow. It stands in for thread_local, whose
// addresses Emscripten 3's linker gets wrong in a module that has atomics but no threads.
template <class T>
class Scratch {
public:
    Scratch() {
        const std::scoped_lock lock(mutex);
        if (stock.empty()) stock.emplace_front();
        lent_.splice(lent_.begin(), stock, stock.begin());
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        const std::scoped_lock lock(mutex);
        stock.splice(stock.begin(), lent_);
    }

    T* operator->() { return &lent_.front(); }
    T& operator*() { return lent_.front(); }

private:
    static inline std::mutex mutex;
    static inline std::list<T> stock;
    std::list<T> lent_;
};

}  // namespace trellis
