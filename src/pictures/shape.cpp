#include "pictures/shape.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "pictures/fit.h"
#include "platform/text_renderer.h"

namespace dc {
namespace {

constexpr int kTrialEm = 40;        // pixels
constexpr int kLargestEm = 500;     // Windows smooths no larger letters; they are scaled up instead
constexpr int kEmsALine = 200;      // more than any text has
constexpr double kLineGap = 0.12;   // in ems
constexpr double kBreakGain = 1.2;  // how much larger one more line must make the letters
constexpr std::size_t kMaxBrokenLines = 3;

using Lines = std::vector<std::string>;

// Each line is cut down to its ink, so that the lines stand close.
Image stack_lines(const Lines& lines, int em) {
    const auto gap = static_cast<int>(kLineGap * em);
    std::vector<Image> drawn;
    Size size{0, -gap};
    for (const std::string& line : lines) {
        const Image letters = render_text(line, em, kEmsALine * em, FontWeight::bold);
        const Rect ink = solid_bounds(letters);
        if (ink.empty()) continue;
        drawn.push_back(crop(letters, {ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2}));
        size = {std::max(size.width, drawn.back().width), size.height + gap + drawn.back().height};
    }
    if (drawn.empty()) return {};
    Image block(size);
    for (int y = 0; const Image& line : drawn) {
        paste(block, line, (size.width - line.width) / 2, y);
        y += line.height + gap;
    }
    return block;
}

// In pixels; 0 if the lines have no ink.
double em_within(const Lines& lines, Size canvas) {
    const Image block = stack_lines(lines, kTrialEm);
    if (block.empty()) return 0;
    return kTrialEm * std::min(1.0 * canvas.width / block.width, 1.0 * canvas.height / block.height);
}

// After a space, or between two Chinese or Japanese characters unless the second is a mark such as a full stop.
// Failing those, between the Latin letters of a very long word.
std::vector<std::size_t> places_to_break(const std::string& line) {
    const auto is_wide = [&](std::size_t at) { return line[at] >= '\xE3' && line[at] <= '\xE9'; };
    constexpr std::size_t kLongestWord = 24;
    const auto is_ascii = [&](std::size_t at) { return (line[at] & 0x80) == 0; };
    std::vector<std::size_t> spaces;
    std::vector<std::size_t> others;
    for (std::size_t at = 1; at < line.size(); ++at) {
        if (line[at - 1] == ' ') spaces.push_back(at);
        if (line.size() > kLongestWord && is_ascii(at - 1) && is_ascii(at)) others.push_back(at);
        if (at >= 3 && is_wide(at - 3) && is_wide(at) && line.compare(at, 2, "\xE3\x80") != 0) others.push_back(at);
    }
    return spaces.empty() ? others : spaces;
}

Lines break_evenly(const std::string& line, std::size_t count) {
    const std::vector<std::size_t> places = places_to_break(line);
    Lines lines;
    std::size_t start = 0;
    for (std::size_t left = count; left > 1 && !places.empty(); --left) {
        const std::size_t even = start + (line.size() - start) / left;
        const std::size_t end =
            std::ranges::min(places, {}, [&](std::size_t at) { return std::max(at, even) - std::min(at, even); });
        lines.push_back(line.substr(start, end - start));
        start = end;
    }
    lines.push_back(line.substr(start));
    return lines;
}

}  // namespace

Rect solid_bounds(const Image& shape) {
    int left = shape.width;
    int top = shape.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            if (!is_solid(shape, x, y)) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = y + 1;
        }
    }
    return {left, top, right - left, bottom - top};
}

void spread_colours(Image& picture, const Image& shape) {
    std::vector<bool> known(picture.pixels.size());
    std::deque<std::array<int, 2>> front;
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            known[y * shape.width + x] = is_solid(shape, x, y);
            if (is_solid(shape, x, y)) front.push_back({x, y});
        }
    }
    for (; !front.empty(); front.pop_front()) {
        const auto [x, y] = front.front();
        for (const auto& [to_x, to_y] : {std::array{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            if (to_x < 0 || to_y < 0 || to_x >= shape.width || to_y >= shape.height || known[to_y * shape.width + to_x])
                continue;
            known[to_y * shape.width + to_x] = true;
            picture.at(to_x, to_y) = picture.at(x, y);
            front.push_back({to_x, to_y});
        }
    }
}

Image draw_words(const Lines& lines, Size canvas) {
    Lines best = lines;
    double em = em_within(best, canvas);
    for (std::size_t count = 2; lines.size() == 1 && count <= kMaxBrokenLines; ++count) {
        const Lines broken = break_evenly(lines.front(), count);
        if (const double larger = em_within(broken, canvas); larger > kBreakGain * em) {
            best = broken;
            em = larger;
        }
    }
    Image shape(canvas);
    const Image block = stack_lines(best, std::clamp(static_cast<int>(2 * em), kTrialEm, kLargestEm));
    if (block.empty()) return shape;
    const Size size = scaled_within(block.size(), canvas);
    paste(shape, fit_picture(block, size), (canvas.width - size.width) / 2, (canvas.height - size.height) / 2);
    return shape;
}

}  // namespace dc
