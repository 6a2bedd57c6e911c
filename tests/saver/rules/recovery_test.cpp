#include "saver/rules/recovery.h"

#include "support/catch.h"

using namespace dc;

TEST_CASE("OpenGL is given up for good when it is the likely cause") {
    CHECK(Recovery().after(Failure::exception, 5, 0) == Retry{0, false});
    CHECK(Recovery().after(Failure::own_crash, 5, 1) == Retry{0, false});
    Recovery recovery;
    CHECK(recovery.after(GENERATE(Failure::hang, Failure::foreign_crash), 5, 1) == Retry{0, true});
    CHECK(recovery.after(Failure::exception, 1000, 1) == Retry{0, true});
}

TEST_CASE("a failure that keeps coming is tried ever more slowly, then in software, then no more") {
    Recovery recovery;
    Retry last{-1};
    for (int i = 0; i < Recovery::kMaxQuickFailures; ++i) {
        const std::optional<Retry> retry = recovery.after(Failure::exception, 1, 0);
        REQUIRE(retry);
        CHECK(retry->delay > last.delay);
        last = *retry;
    }
    CHECK(last.in_software);
    CHECK_FALSE(recovery.after(Failure::exception, 1, 0));
}

TEST_CASE("rare failures never add up, but stuck runs do") {
    Recovery recovery;
    for (int i = 0; i < 100; ++i) REQUIRE(recovery.after(Failure::exception, 3600, 0) == Retry{0, false});
    CHECK(recovery.after(Failure::own_crash, 3600, Recovery::kMaxStuckRuns));
    CHECK_FALSE(recovery.after(Failure::own_crash, 3600, Recovery::kMaxStuckRuns + 1));
}
