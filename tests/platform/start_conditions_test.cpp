#include "platform/start_conditions.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.h"

namespace dc {

TEST_CASE("one sentence says when the saver starts, or the cause that it never will") {
    const auto display = [](int on_mains, int on_battery) {
        return StartConditions{{true}, {true}, {180}, on_mains, on_battery};
    };
    const std::vector<std::pair<StartConditions, std::string>> cases{
        {display(0, 0), "It starts after 3 minutes without input."},
        {{{true}, {true}, {60}, 61, 61}, "It starts after 1 minute without input."},
        {{{true}, {true}, {90, true}}, "It starts after 90 seconds without input, as a policy sets."},
        {display(600, 180), "It starts after 3 minutes without input, but on battery the display turns off first."},
        {display(60, 0), "It starts after 3 minutes without input, but on mains power the display turns off first."},
        {display(120, 60), "You will not see it: it waits 3 minutes, and the display turns off after 2 minutes."},
        {{}, "It will not start by itself: it is not your chosen screensaver."},
        {{{true}}, "It will not start by itself: Windows has no waiting time set."},
        {{{true}, {false}, {180}}, "It will not start by itself: screensavers are turned off."},
        {{{false}, {false, true}}, "It will not start by itself: a policy turns screensavers off."},
        {{{false, true}}, "It will not start by itself: a policy chooses another screensaver."},
        {{{false}, {true}, {0, true}}, "It will not start by itself: a policy sets no waiting time."},
    };
    std::set<std::string> japanese;
    for (const auto& [conditions, sentence] : cases) {
        CHECK(describe(conditions) == sentence);
        CHECK(describe(conditions, true).ends_with("。"));
        japanese.insert(describe(conditions, true));
    }
    CHECK(japanese.size() == cases.size());
}

}  // namespace dc
