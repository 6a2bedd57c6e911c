#include "smash/signs.h"

#include <array>

#include "platform/text_renderer.h"
#include "smash/icons.h"

namespace dc {
namespace {

constexpr int kButtons = static_cast<int>(Button::leave) + 1;
constexpr int kButtonsOnShorterSide = 16;
constexpr int kSmallestButton = 24;  // pixels, where the canvas has room
constexpr int kHelpEmsOnShorterSide = 42;
constexpr int kSmallestHelpEm = 10;
constexpr float kSignOpacity = 0.72F;
constexpr vec3 kChosenColour{0.93F, 0.45F, 0.1F};
constexpr vec3 kHoveredColour{0.4F};
constexpr std::array<const char*, kButtons> kKeyNames{"1", "2", "3", "4", "5", "R", "N", "M", "Esc"};

// From the fullest wording to the shortest.
constexpr std::array kEnglishHelp{
    "Click to smash!   1–5: tools   Right drag, wheel: look   Space: slow   R: rebuild   N: next   M: sound   Esc: "
    "leave",
    "Click to smash!   1–5: tools   R: rebuild   Esc: leave", "Click!   Esc: leave", "Esc"};
constexpr std::array kJapaneseHelp{
    "クリックでこわそう！　1～5: どうぐ　右ドラッグ・ホイール: 見まわす　スペース: スロー　R: もどす　N: つぎ　M: "
    "音　Esc: おわる",
    "クリックでこわそう！　1～5: どうぐ　R: もどす　Esc: おわる", "クリック！　Esc: おわる", "Esc"};

// An Overlay's image, which starts out clear.
class Sign {
public:
    explicit Sign(Size size) : image_(size, 0) {}

    // `outside` gives the distance in pixels to the shape, from a place measured from the middle of `area`.
    template <typename Distance>
    void fill(Rect area, vec3 colour, float opacity, const Distance& outside) {
        const vec2 middle = vec2(area.x, area.y) + vec2(area.width, area.height) / 2.0F;
        paint(area, colour,
              [&](int x, int y) { return opacity * ramp(0.5F, -0.5F, outside(vec2(x, y) + 0.5F - middle)); });
    }

    void fill_plate(Rect area, float radius, vec3 colour, float opacity) {
        const vec2 half = vec2(area.width, area.height) / 2.0F;
        fill(area, colour, opacity, [&](vec2 place) { return box_distance(place, half, radius); });
    }

    void write(const Image& letters, int left, int top) {
        paint({left, top, letters.width, letters.height}, vec3(1),
              [&](int x, int y) { return static_cast<float>(green(letters.at(x - left, y - top))) / 255; });
    }

    Overlay placed(int left, int top) { return {std::make_shared<const Image>(std::move(image_)), left, top}; }

private:
    template <typename Cover>
    void paint(Rect area, vec3 colour, const Cover& cover) {
        area = intersection(area, {0, 0, image_.width, image_.height});
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                Pixel& pixel = image_.at(x, y);
                const vec4 below(red(pixel), green(pixel), blue(pixel), pixel >> 24);
                const glm::uvec4 level(mix(below, vec4(colour, 1) * 255.0F, cover(x, y)) + 0.5F);
                pixel = level.a << 24 | level.r << 16 | level.g << 8 | level.b;
            }
        }
    }

    Image image_;
};

Rect bar_area(Size canvas) {
    const int wanted = std::max(std::min(canvas.width, canvas.height) / kButtonsOnShorterSide, kSmallestButton);
    const int side = std::max(std::min({wanted, canvas.width / kButtons, canvas.height / 4}), 1);
    return {(canvas.width - kButtons * side) / 2, side / 8, kButtons * side, side};
}

}  // namespace

Rect button_area(Size canvas, Button button) {
    const Rect bar = bar_area(canvas);
    return {bar.x + static_cast<int>(button) * bar.height, bar.y, bar.height, bar.height};
}

std::optional<Button> button_at(Size canvas, vec2 place) {
    const Rect bar = bar_area(canvas);
    const glm::ivec2 pixel(floor(place));
    if (pixel.x < bar.x || pixel.x >= bar.right() || pixel.y < 0 || pixel.y >= bar.bottom()) return std::nullopt;
    return static_cast<Button>((pixel.x - bar.x) / bar.height);
}

Overlay draw_tool_bar(Size canvas, const BarState& state) {
    constexpr float kIconShare = 0.32F;  // of a button, for half of the icon
    const Rect bar = bar_area(canvas);
    const int side = bar.height;
    const float radius = static_cast<float>(side) / 5;
    const int inset = side / 16;
    Sign sign(bar.size());
    sign.fill_plate({0, 0, bar.width, side}, radius, vec3(0), kSignOpacity);
    for (int index = 0; index < kButtons; ++index) {
        const auto button = static_cast<Button>(index);
        const Rect area{index * side + inset, inset, side - 2 * inset, side - 2 * inset};
        const bool chosen = index == static_cast<int>(state.tool);
        if (chosen || button == state.hovered)
            sign.fill_plate(area, radius - static_cast<float>(inset), chosen ? kChosenColour : kHoveredColour, 1);
        const float scale = kIconShare * static_cast<float>(side);
        const vec2 shift(scale / 8);  // to leave a corner for the key's name
        sign.fill(area, vec3(1), 1,
                  [&](vec2 place) { return scale * icon_distance(button, state.muted, (place + shift) / scale); });
        if (side / 5 < kSmallestHelpEm * 3 / 4) continue;
        const Image name = render_text(kKeyNames[index], side / 5, side);
        sign.write(name, area.right() - inset - name.width, area.bottom() - name.height);
    }
    return sign.placed(bar.x, bar.y);
}

Overlay draw_help(Size canvas, bool japanese, const std::string& first) {
    const int em = std::max(std::min(canvas.width, canvas.height) / kHelpEmsOnShorterSide, kSmallestHelpEm);
    const Size padding{em * 2 / 3, em / 4};
    const auto& wordings = japanese ? kJapaneseHelp : kEnglishHelp;
    Image letters;
    for (std::size_t index = first.empty() ? 0 : 1; index < wordings.size(); ++index) {
        const std::string before = index == 1 && !first.empty() ? first + "   " : "";
        letters = render_text(before + wordings[index] + ' ', em, 2 * canvas.width);
        if (letters.width + 2 * padding.width <= canvas.width) break;
    }
    const Size size{letters.width + 2 * padding.width, letters.height + 2 * padding.height};
    Sign sign(size);
    sign.fill_plate({0, 0, size.width, size.height}, static_cast<float>(em) / 2, vec3(0), kSignOpacity);
    sign.write(letters, padding.width, padding.height);
    return sign.placed((canvas.width - size.width) / 2, canvas.height - size.height - em / 3);
}

}  // namespace dc
