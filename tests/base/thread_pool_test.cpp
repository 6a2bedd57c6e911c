#include "base/thread_pool.h"

#include <algorithm>

#include "support/catch.h"

using namespace dc;

TEST_CASE("a pool runs every job of every run once, and no two at once under one thread's number", "[threads]") {
    ThreadPool pool(GENERATE(1, 2, 7), GENERATE(ThreadPool::Workload::coarse, ThreadPool::Workload::fine));
    constexpr int kMaxCount = 100;
    std::vector<int> done(kMaxCount), expected(kMaxCount);
    std::vector<std::atomic<int>> running(pool.threads());
    std::atomic<bool> shared = false;
    for (int run = 0; run < 1000; ++run) {
        const int count = run * 7 % (kMaxCount + 1);
        pool.run(count, [&](int index, int thread) {
            if (++running.at(thread) > 1) shared = true;
            ++done[index];
            --running[thread];
        });
        for (int index = 0; index < count; ++index) ++expected[index];
        if (done != expected) FAIL("run " << run);
    }
    CHECK_FALSE(shared);
}

TEST_CASE("a pool's workers take part") {
    ThreadPool pool(2, GENERATE(ThreadPool::Workload::coarse, ThreadPool::Workload::fine));
    std::atomic<int> arrived = 0;
    std::atomic<int> met = 0;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    pool.run(2, [&](int, int) {
        ++arrived;
        while (arrived < 2 && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
        if (arrived == 2) ++met;
    });
    CHECK(met == 2);
}

TEST_CASE("a job's exception reaches the caller, and the pool goes on") {
    ThreadPool pool(GENERATE(1, 3), GENERATE(ThreadPool::Workload::coarse, ThreadPool::Workload::fine));
    CHECK_THROWS_WITH(pool.run(4, [](int, int) { throw std::runtime_error("no"); }), "no");
    std::atomic<int> runs = 0;
    pool.run(4, [&](int, int) { ++runs; });
    CHECK(runs == 4);
}
