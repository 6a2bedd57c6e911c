#include "pictures/caption.h"

#include <algorithm>

#include "base/colour.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Pixel kPaper = rgb(255, 255, 255);

// Every letter is a white bar, with as much black beside it.
Image render_bars(const std::string& text, int height, int max_width) {
    Image bars({std::min(static_cast<int>(text.size()) * 2, max_width), height});
    for (int x = 0; x < bars.width; x += 2) paste(bars, Image({1, height}, kPaper), x, 0);
    return bars;
}

Rect caption_place(const Image& picture) {
    glm::ivec2 low(picture.width, picture.height);
    glm::ivec2 high(0);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y) == kPaper) continue;
            low = min(low, {x, y});
            high = max(high, {x + 1, y + 1});
        }
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace

TEST_CASE("a caption is legible on white, stays inside the picture, and is elsewhere on the next wall") {
    Rect before;
    for (int wall = 0; wall < 5; ++wall) {
        Image picture({160, 90}, kPaper);
        draw_caption(picture, {{std::string(wall == 4 ? 500 : 12, 'x'), "date"}, picture.size(), wall, render_bars},
                     Random(wall));
        const Rect place = caption_place(picture);
        CHECK((place.x > 0 && place.y > 0 && place.right() < 160 && place.bottom() < 90));
        CHECK(intersection(place, std::exchange(before, place)).empty());
        const Pixel* row = picture.row(place.y + place.height / 3);
        CHECK(std::count(row + place.x, row + place.right(), kPaper) >= 12);
        CHECK(1.05F / (to_linear(*std::min_element(row, row + 160)).g + 0.05F) > 4.5F);
    }
}

#ifdef _WIN32
TEST_CASE("the system draws a name as plain text, in any script") {
    const auto letters = [](const char* text) { return render_text(text, 24, 1000); };
    CHECK(letters("a&b").width > letters("ab").width);
    CHECK(letters("%s %n").width > letters("%s").width);
    CHECK(letters("Привет") != letters("Пляжик"));
    CHECK(letters("京都") != letters("東北"));
    CHECK(render_text(std::string(300, 'w'), 24, 200).width == 200);
    CHECK_THAT(format_date(std::chrono::year(1965) / 7 / 14), ContainsSubstring("1965") && ContainsSubstring("14"));
}

TEST_CASE("a full stop ends a right-to-left caption on its left, and any other on its right") {
    // Dots have no ink in the upper half of the line.
    const auto dots_are_left = [](const std::string& word) {
        const Image line = render_text(word + "......", 24, 1000);
        const auto ink = [&](int x) {
            const Image part = crop(line, {x, 0, 20, line.height / 2});
            return std::ranges::count_if(part.pixels, [](Pixel pixel) { return green(pixel) > 128; });
        };
        REQUIRE((ink(0) == 0) != (ink(line.width - 20) == 0));
        return ink(0) == 0;
    };
    CHECK(dots_are_left("שלום"));
    CHECK_FALSE(dots_are_left("Hello"));
}
#endif
