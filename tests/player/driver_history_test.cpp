#include "player/driver_history.h"

#include "support/catch.h"

using namespace dc;

TEST_CASE("a death inside the driver is remembered until the software changes or a week passes") {
    constexpr std::int64_t kDay = 86400;
    const DriverRun dead{1000 * kDay, "0-77", "1.0.0 on Some GPU 31.0"};
    const std::string kept = remembered_death("1r " + mark_note(dead), {dead.time + 60, dead.logon, dead.software});
    REQUIRE_FALSE(kept.empty());
    CHECK(remembered_death(kept, {dead.time + 6 * kDay, "0-99", dead.software}) == kept);
    CHECK(remembered_death(kept, {dead.time + 7 * kDay, dead.logon, dead.software}).empty());
    CHECK(remembered_death(kept, {dead.time - 30 * kDay, dead.logon, dead.software}).empty());
    CHECK(remembered_death(kept, {dead.time, dead.logon, "1.0.0 on Some GPU 32.0"}).empty());
    CHECK(remembered_death(kept, {dead.time, dead.logon, "1.1.0 on Some GPU 31.0"}).empty());
}

TEST_CASE("an end outside the driver, in good order, on input or at sign-out is no death") {
    const DriverRun run{5000, "0-77", "1.0.0 on Some GPU"};
    for (const char* head : {"0r ", "1s ", "1p "}) CHECK(remembered_death(head + mark_note(run), run).empty());
    CHECK(remembered_death("1r " + mark_note(run), {run.time, "0-99", run.software}).empty());
    for (const char* damaged :
         {"", "1", "1r ", "died ", "died x", "1r 99999999999999999999999 0-77 1.0.0 on Some GPU"}) {
        CHECK(remembered_death(damaged, run).empty());
    }
}
