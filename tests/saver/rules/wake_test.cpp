#include "saver/rules/wake.h"

#include "support/catch.h"

using namespace dc;

namespace {

constexpr Point kHome{-300, 200};

WakeRule started_at_ten(double pointer_grace = 0) {
    WakeRule rule;
    rule.start(10, kHome, pointer_grace);
    return rule;
}

}  // namespace

TEST_CASE("a press or a request to close wakes it from the first moment") {
    const Input input = GENERATE(Input::key, Input::button, Input::wheel, Input::touch, Input::close);
    CHECK(WakeRule().wakes(input, 0, kHome));
    CHECK(started_at_ten(1).wakes(input, 10, kHome));
}

TEST_CASE("what start-up causes counts only once it is over") {
    const Input input = GENERATE(Input::repeating_key, Input::deactivated);
    CHECK_FALSE(WakeRule().wakes(input, 100, kHome));
    CHECK_FALSE(started_at_ten().wakes(input, 10.5, kHome));
    CHECK(started_at_ten().wakes(input, 11, kHome));
    CHECK_FALSE(WakeRule().wakes(Input::pointer, 100, kHome));
}

TEST_CASE("the pointer wakes it at eight pixels from where it started, however slowly") {
    WakeRule rule = started_at_ten();
    for (int i = 0; i < 1000; ++i) {
        REQUIRE_FALSE(rule.wakes(Input::pointer, 11 + i, Point{kHome.x + (i % 2 == 0 ? 2 : -2), kHome.y + i % 3}));
    }
    for (int x = 1; x <= 8; ++x) CHECK(rule.wakes(Input::pointer, 2000 * x, Point{kHome.x - x, kHome.y}) == (x == 8));
    CHECK(rule.wakes(Input::pointer, 20000, Point{kHome.x + 6, kHome.y + 6}));
}

TEST_CASE("a pointer that moves in its grace starts from where it comes to rest") {
    WakeRule rule = started_at_ten(1);
    CHECK_FALSE(rule.wakes(Input::pointer, 10.5, Point{0, 0}));
    CHECK_FALSE(rule.wakes(Input::pointer, 12, Point{2, 0}));
    CHECK(rule.wakes(Input::pointer, 12, Point{9, 0}));
}

TEST_CASE("changes that the saver expects do not wake it") {
    WakeRule rule = started_at_ten();
    rule.expect_pointer_jump(50, Point{500, 500});
    CHECK_FALSE(rule.wakes(Input::pointer, 60, Point{501, 500}));
    rule.expect_focus_change(70);
    CHECK_FALSE(rule.wakes(Input::deactivated, 70.5, Point{501, 500}));
    CHECK(rule.wakes(Input::pointer, 70.5, Point{520, 500}));
    CHECK(rule.wakes(Input::deactivated, 72, Point{501, 500}));
}

TEST_CASE("a pointer that cannot be read at the start counts from where it is first seen") {
    WakeRule rule;
    rule.start(10, std::nullopt, 0);
    CHECK_FALSE(rule.wakes(Input::pointer, 11, std::nullopt));
    CHECK_FALSE(rule.wakes(Input::pointer, 12, kHome));
    CHECK_FALSE(rule.wakes(Input::pointer, 13, std::nullopt));
    CHECK(rule.wakes(Input::pointer, 14, Point{kHome.x + 8, kHome.y}));
}

TEST_CASE("input that no message accounts for wakes it, once start-up is over") {
    WakeRule rule = started_at_ten();
    std::uint32_t stamp = 0xFFFFFFFE;
    for (double now = 10; now < 10.95; now += 0.1) REQUIRE_FALSE(rule.poll(now, kHome, ++stamp));
    for (double now = 11; now < 20; now += 0.1) REQUIRE_FALSE(rule.poll(now, kHome, stamp));
    CHECK_FALSE(rule.poll(20, kHome, --stamp));  // it may even run backwards
    CHECK(rule.poll(20.1, kHome, stamp) == Input::unseen);
}

TEST_CASE("a trembling mouse and a released key move the stamp of the last input, and do not wake it") {
    const Input input = GENERATE(Input::pointer, Input::harmless_key);
    const bool message_comes_first = GENERATE(true, false);
    WakeRule rule = started_at_ten();
    for (double now = 10; now < 12; now += 0.1) REQUIRE_FALSE(rule.poll(now, kHome, 1));
    if (message_comes_first) CHECK_FALSE(rule.wakes(input, 12, kHome));
    CHECK_FALSE(rule.poll(12, kHome, 2));
    if (!message_comes_first) CHECK_FALSE(rule.wakes(input, 12, kHome));
    for (double now = 12.1; now < 13; now += 0.1) CHECK_FALSE(rule.poll(now, kHome, 2));
    for (double now = 13; now < 14; now += 0.1) CHECK_FALSE(rule.poll(now, Point{kHome.x + 1, kHome.y}, 3));
    CHECK(rule.poll(14, Point{kHome.x + 8, kHome.y}, 4) == Input::pointer);
}
