#include "sources/capture.h"

#include "fake_desktop.h"
#include "support/catch.h"

namespace dc {
namespace {

constexpr Rect kMainScreen{0, 0, 80, 40};
constexpr Rect kLeftScreen{-30, -10, 30, 60};
constexpr Pixel kFront = rgb(200, 0, 0);
constexpr Pixel kBack = rgb(0, 200, 0);
constexpr Pixel kGround = rgb(0, 0, 200);

Capture composed(const Desktop& desktop) {
    return compose_screens(desktop, {kMainScreen, kLeftScreen},
                           [](Rect monitor) { return std::make_shared<const Image>(monitor.size(), kGround); });
}

TEST_CASE("windows are composed in their order, across monitors, over the ground") {
    const Rect front{-5, 5, 20, 10};
    const Rect back{10, 0, 30, 30};
    const Rect bar{0, 36, 80, 4};
    const Capture capture = composed(fake_desktop(
        DesktopKind::other, {plain_window(bar, kBlack, true), plain_window(front, kFront), plain_window(back, kBack)}));
    for (const Rect monitor : {kMainScreen, kLeftScreen}) {
        Image expected(monitor.size(), kGround);
        for (const auto& [bounds, colour] : {std::pair{back, kBack}, {front, kFront}, {bar, kBlack}}) {
            paste(expected, Image(bounds.size(), colour), bounds.x - monitor.x, bounds.y - monitor.y);
        }
        CHECK((*captured_picture(capture, monitor, monitor.size())->image == expected));
    }
    CHECK(capture.windows == std::vector{front, back});
}

TEST_CASE("what lies behind a window shows through its transparent pixels") {
    const Rect place{0, 0, 20, 20};
    const auto holed = [place] {
        Image image(place.size(), kFront);
        image.at(5, 5) = kTransparent;
        return image;
    };
    const Capture capture =
        composed(fake_desktop(DesktopKind::other, {{place, false, holed}, plain_window(place, kBack)}));
    CHECK(capture.screens.at(0).image->at(5, 5) == kBack);
    CHECK(capture.screens.at(0).image->at(6, 5) == kFront);
}

TEST_CASE("a window that is hidden behind others or off the screens is not asked to draw") {
    const auto never = [] { return Image(); };
    const Capture capture = composed(fake_desktop(
        DesktopKind::other,
        {plain_window(kMainScreen, kFront), {{5, 5, 9, 9}, false, never}, {{500, 0, 9, 9}, false, never}}));
    CHECK(capture.outcome == "windows drawn: 1; hung or failed: 0");
}

TEST_CASE("a window that hangs, throws or draws the wrong size is left out, and the rest are drawn") {
    const Gate gate;
    const Rect place{0, 0, 20, 20};
    const auto hang = [wait = gate.waiter(), place] { return wait(), Image(place.size(), kFront); };
    Desktop desktop = fake_desktop(DesktopKind::other, {{place, false, hang},
                                                        {place, false, []() -> Image { throw std::bad_alloc(); }},
                                                        {place, false, [] { return Image({3, 3}, kFront); }},
                                                        plain_window(place, kBack)});
    desktop.timeouts.window = std::chrono::seconds(1);
    const Capture capture = composed(desktop);
    CHECK(capture.outcome == "windows drawn: 1; hung or failed: 3");
    CHECK(capture.screens.at(0).image->at(1, 1) == kBack);
}

TEST_CASE("hung windows share one deadline, and with none drawn there is no capture") {
    const Gate gate;
    const DesktopWindow hung{kMainScreen, false, [wait = gate.waiter()] { return wait(), Image(); }};
    Desktop desktop = fake_desktop(DesktopKind::other, std::vector(50, hung));
    desktop.timeouts.windows = std::chrono::milliseconds(50);
    CHECK(composed(desktop).screens.empty());
}

TEST_CASE("a capture serves a monitor, the box around several, or a small canvas, and nothing else") {
    const Desktop desktop = fake_desktop(DesktopKind::users, {plain_window({60, 10, 40, 20}, kFront)});
    const Capture capture = capture_screens(desktop, {kMainScreen, kLeftScreen});

    const Rect box{-30, -10, 110, 60};
    const Picture spanned = *captured_picture(capture, box, box.size());
    CHECK((crop(*spanned.image, {30, 10, 80, 40}) == screen_pixels(kMainScreen)));
    CHECK((crop(*spanned.image, {0, 0, 30, 60}) == screen_pixels(kLeftScreen)));
    CHECK(spanned.image->at(100, 0) == kBlack);
    CHECK(spanned.windows == std::vector<Rect>{{90, 20, 20, 20}});

    const Picture small = *captured_picture(capture, kMainScreen, {30, 20});
    CHECK(small.image->size() == Size{30, 20});
    CHECK(small.windows == std::vector<Rect>{{25, 5, 5, 10}});
    CHECK(captured_picture(capture, kLeftScreen, kLeftScreen.size())->windows.empty());

    CHECK_FALSE(captured_picture(capture, {80, 0, 80, 40}, {80, 40}));
    CHECK_FALSE(captured_picture(capture, {0, 0, 100, 50}, {100, 50}));
}

}  // namespace
}  // namespace dc
