#include "platform/detached.h"

#include <vector>

#include "support/catch.h"

namespace dc {
namespace {

TEST_CASE("every detached thread runs, however quickly the ones before it ended") {
    std::vector<std::future<int>> results(500);
    for (int i = 0; i < std::ssize(results); ++i) results[i] = start_detached([i] { return i; });
    for (int i = 0; i < std::ssize(results); ++i) {
        REQUIRE(ready_within(results[i], std::chrono::minutes(1)));
        REQUIRE(results[i].get() == i);
    }
}

}  // namespace
}  // namespace dc
