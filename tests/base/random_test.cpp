#include "base/random.h"

#include <numeric>

#include "support/catch.h"

using namespace dc;

TEST_CASE("xorshift128 gives Marsaglia's sequence") {
    Random random = Random::restore({123456789, 362436069, 521288629, 88675123});
    CHECK(random.next() == 3701687786U);
    CHECK(random.next() == 458299110U);
    CHECK(random.next() == 2500872618U);
}

TEST_CASE("a restored state continues the sequence") {
    Random first(7);
    first.next();
    Random second = Random::restore(first.state());
    for (int i = 0; i < 10; ++i) CHECK(first.next() == second.next());
}

TEST_CASE("the state is never all zero") {
    // The third seed makes the first half of the state zero.
    for (const std::uint64_t seed : {0ULL, ~0ULL, 0ULL - 0x9E3779B97F4A7C15ULL}) {
        CHECK(Random(seed).state() != Random::State{});
    }
    CHECK(Random::restore({}).state() != Random::State{});
}

TEST_CASE("streams and seeds differ") {
    CHECK(Random(1, 0).state() != Random(1, 1).state());
    CHECK(Random(1, 0).state() != Random(0, 1).state());
}

TEST_CASE("below() is even over its range") {
    Random random(3);
    std::array<int, 5> hits{};
    for (int i = 0; i < 5000; ++i) ++hits.at(random.below(5));
    for (const int count : hits) CHECK(count == Approx(1000).margin(100));
}

TEST_CASE("a shuffle reorders and loses nothing") {
    std::vector<int> sorted(20);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<int> items = sorted;
    Random(4).shuffle(items);
    CHECK(items != sorted);
    CHECK(std::is_permutation(items.begin(), items.end(), sorted.begin()));
}
