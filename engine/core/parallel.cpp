#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace trellis {
namespace {

struct Batch {
    const std::function<void(std::size_t)>* task;
    std::vector<std::exception_ptr> failures;  // one for each task
    std::atomic<std::size_t> next = 1;
    std::size_t helping = 0;

    void work_from(std::size_t index) {
        for (; index < failures.size(); index = next++) {
            try {
                (*task)(index);
            } catch (...) {
                failures[index] = std::current_exception();
                next = failures.size();
            }
        }
    }
};

// The threads stay, with the scratch memory that they have touched. Under Node one takes tens of milliseconds to start,
// so nobody waits for a helper that has not yet come.
class Helpers {
public:
    void share(Batch& batch, std::size_t wanted) {
        std::unique_lock lock(mutex_);
        for (; started_ < wanted; ++started_) std::thread([this] { help(); }).detach();
        invitations_.insert(invitations_.end(), wanted, &batch);
        lock.unlock();
        invited_.notify_all();
        batch.work_from(0);
        lock.lock();
        std::erase(invitations_, &batch);
        left_.wait(lock, [&] { return batch.helping == 0; });
    }

private:
    [[noreturn]] void help() {
        for (std::unique_lock lock(mutex_);;) {
            invited_.wait(lock, [&] { return !invitations_.empty(); });
            Batch& batch = *invitations_.front();
            invitations_.pop_front();
            ++batch.helping;
            lock.unlock();
            batch.work_from(batch.next++);
            lock.lock();
            if (--batch.helping == 0) left_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable invited_;
    std::condition_variable left_;
    std::deque<Batch*> invitations_;
    std::size_t started_ = 0;
};

}  // namespace

unsigned available_threads() {
    static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    return cores;
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task) {
    static auto* const helpers = new Helpers;  // never destroyed, since its threads outlive main
    Batch batch{&task, std::vector<std::exception_ptr>(count)};
    if (const auto used = std::min<std::size_t>({count, threads, available_threads()}); used > 1)
        helpers->share(batch, used - 1);
    else
        batch.work_from(0);
    for (const std::exception_ptr& failure : batch.failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace trellis
