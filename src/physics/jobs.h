// How a phase of a step is shared among threads. The split never depends on their number, so neither does the result.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/simd_vector.h"
#include "base/thread_pool.h"

namespace dc::physics {

inline constexpr int kMaxJobs = 32;

// Splits `size` items into jobs of at least `grain`.
struct JobRanges {
    int size = 0;
    int jobs = 0;

    JobRanges(std::size_t items, int grain)
        : size(static_cast<int>(items)), jobs(std::clamp(size / grain, 1, kMaxJobs)) {}
    int begin(int job) const { return static_cast<int>(static_cast<long long>(size) * job / jobs); }
    int end(int job) const { return begin(job + 1); }
};

// Dying speeds and impulses would pass through the denormals, so jobs run with those flushed. A job may take
// its thread's number too.
template <typename Job>
void run_jobs(ThreadPool& pool, int count, const Job& job) {
    pool.run(count, [&job](int index, int thread) {
        const simd::DenormalsFlushed flushed;
        if constexpr (std::invocable<Job, int, int>) {
            job(index, thread);
        } else {
            job(index);
        }
    });
}

}  // namespace dc::physics
