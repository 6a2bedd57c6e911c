#include "base/thread_pool.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/simd_vector.h"

namespace dc {
namespace {

// How long a worker spins before it sleeps. That is longer than the gaps between the runs of a fine workload.
constexpr std::chrono::microseconds kSpinTime{150};

// A wait this much longer than the caller's own work means that a worker lost its core in a fine job. The caller then
// works alone for a multiple of the time lost, so on a busy machine such waits stay a small share of the whole.
constexpr std::chrono::microseconds kStall{500};
constexpr int kSerialPerStall = 12;
constexpr std::chrono::seconds kMaxSerialTime{1};

template <typename Condition>
bool spin_until(const Condition& condition) {
    constexpr int kSpinsPerClockRead = 32;
    if (condition()) return true;
    const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
    do {
        for (int spin = 0; spin < kSpinsPerClockRead; ++spin) {
            if (condition()) return true;
            simd::spin_pause();
        }
        std::this_thread::yield();  // to the thread awaited, if it shares this core
    } while (std::chrono::steady_clock::now() < deadline);
    return false;
}

// A queue's owner takes from the front, and others steal from the back.
std::optional<int> take_job(std::atomic<std::uint64_t>& queue, bool steal) {
    constexpr std::uint64_t kOneAtBack = std::uint64_t{1} << 32;
    std::uint64_t range = queue.load(std::memory_order_relaxed);
    while (true) {
        const auto first = static_cast<int>(range % kOneAtBack);
        const auto end = static_cast<int>(range / kOneAtBack);
        if (first == end) return std::nullopt;
        if (queue.compare_exchange_weak(range, steal ? range - kOneAtBack : range + 1)) return steal ? end - 1 : first;
    }
}

}  // namespace

int core_count() {
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

ThreadPool::ThreadPool(int count, Workload workload)
    : workload_(workload), queues_(workload == Workload::fine ? std::max(count, 1) : 1) {
    try {
        for (int thread = 1; thread < count; ++thread) workers_.emplace_back(&ThreadPool::work, this, thread);
    } catch (...) {
        stop();
        throw;
    }
}

ThreadPool::~ThreadPool() {
    stop();
}

void ThreadPool::stop() {
    stopping_ = true;
    notify(posted_);
    for (std::thread& worker : workers_) worker.join();
}

// Taking the lock first ensures that a thread which has just found its condition false is already waiting.
void ThreadPool::notify(std::condition_variable& signal) {
    mutex_.lock();
    mutex_.unlock();
    signal.notify_all();
}

void ThreadPool::run(int count, const Job& job) {
    const Clock::time_point start = Clock::now();
    if (count <= 1 || workers_.empty() || start < serial_until_) {
        for (int index = 0; index < count; ++index) job(index, 0);
        return;
    }
    job_ = &job;
    unfinished_ = count;
    const auto boundary = [&](std::size_t queue) { return static_cast<std::uint64_t>(count) * queue / queues_.size(); };
    for (std::size_t queue = 0; queue < queues_.size(); ++queue)
        queues_[queue].range.store(boundary(queue) | boundary(queue + 1) << 32, std::memory_order_release);
    ++run_number_;
    if (sleeping_workers_ > 0) notify(posted_);
    drain(0);

    if (unfinished_ > 0) wait_for_workers(start);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::wait_for_workers(Clock::time_point start) {
    const bool fine = workload_ == Workload::fine;
    const Clock::time_point idle_from = Clock::now();
    const auto finished = [this] { return unfinished_ == 0; };
    if (!fine || !spin_until(finished)) {
        std::unique_lock lock(mutex_);
        caller_sleeps_ = true;
        finished_.wait(lock, finished);
        caller_sleeps_ = false;
    }
    const Clock::time_point now = Clock::now();
    const Clock::duration lost = (now - idle_from) - (idle_from - start);
    if (fine && lost > kStall) serial_until_ = now + std::min<Clock::duration>(lost * kSerialPerStall, kMaxSerialTime);
}

void ThreadPool::work(int thread) {
    unsigned seen = 0;
    const auto called = [&] { return run_number_ != seen || stopping_; };
    while (!stopping_) {
        if (workload_ == Workload::coarse || !spin_until(called)) {
            std::unique_lock lock(mutex_);
            ++sleeping_workers_;
            posted_.wait(lock, called);
            --sleeping_workers_;
        }
        seen = run_number_;
        drain(thread);
    }
}

// A run cannot end while one of its jobs is taken, so a worker that wakes late just takes jobs of the current run.
void ThreadPool::drain(int thread) {
    for (std::size_t turn = 0; turn < queues_.size(); ++turn) {
        Queue& queue = queues_[(thread + turn) % queues_.size()];
        while (const std::optional<int> index = take_job(queue.range, turn > 0)) {
            try {
                (*job_)(*index, thread);
            } catch (...) {
                const std::lock_guard lock(mutex_);
                failure_ = std::current_exception();
            }
            if (--unfinished_ == 0 && caller_sleeps_) notify(finished_);
        }
    }
}

}  // namespace dc
