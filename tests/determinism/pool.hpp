#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

#include <steer/core/callback.hpp>

namespace determinism {

// A parallel-for that gives each thread one range. It keeps its threads, as emulators are slow to start one.
class Pool {
public:
    explicit Pool(std::size_t threads) : parts_(threads) {
        for (std::size_t part = 1; part < threads; ++part)
            workers_.emplace_back([this, part] { serve(part); });
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        start(0, {});
        for (std::thread& worker : workers_) worker.join();
    }

    void run(std::size_t count, steer::Work work) {
        start(count, work);
        work(0, count / parts_);
        std::unique_lock lock(mutex_);
        finished_.wait(lock, [&] { return busy_ == 0; });
    }

private:
    // Empty work ends the workers.
    void start(std::size_t count, steer::Work work) {
        const std::lock_guard lock(mutex_);
        count_ = count;
        work_ = work;
        busy_ = workers_.size();
        ++round_;
        started_.notify_all();
    }

    void serve(std::size_t part) {
        std::unique_lock lock(mutex_);
        for (std::size_t round = 1;; ++round) {
            started_.wait(lock, [&] { return round_ == round; });
            if (!work_) return;
            lock.unlock();
            work_(count_ * part / parts_, count_ * (part + 1) / parts_);
            lock.lock();
            if (--busy_ == 0) finished_.notify_one();
        }
    }

    std::size_t parts_;
    std::size_t count_ = 0;
    std::size_t busy_ = 0;
    std::size_t round_ = 0;
    steer::Work work_;
    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    std::vector<std::thread> workers_;
};

}  // namespace determinism
