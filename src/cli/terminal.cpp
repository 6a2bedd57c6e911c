#include "cli/terminal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <mutex>
#include <utility>

#include "platform/console.h"

namespace dc {
namespace {

// The status line is erased with spaces, since an older Windows console knows no escape codes.
void print_over_status(Stream stream, const std::string& text, bool is_status) {
    static std::mutex mutex;
    static std::size_t status_width = 0;
    const std::scoped_lock lock(mutex);
    if (status_width > (is_status ? text.size() : 0))
        print(Stream::error, "\r" + std::string(status_width, ' ') + "\r");
    print(stream, is_status ? "\r" + text : text + "\n");
    status_width = is_status ? text.size() : 0;
}

}  // namespace

void print_line(std::string_view text) {
    print_over_status(Stream::out, std::string(text), false);
}

void warn(std::string_view text) {
    std::string line = "desktop-crash: " + std::string(text);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
    print_over_status(Stream::error, line, false);
}

void show_status(std::string_view text) {
    if (is_terminal(Stream::error)) print_over_status(Stream::error, std::string(text), true);
}

std::string padded(std::string_view text, std::size_t width) {
    return std::string(text) + std::string(text.size() < width ? width - text.size() : 1, ' ');
}

std::string progress_line(int done, int total, double seconds_left) {
    constexpr int kBarWidth = 24;
    const int filled = kBarWidth * done / total;
    const auto left = static_cast<int>(std::ceil(seconds_left));
    std::array<char, 80> figures{};
    std::snprintf(figures.data(), figures.size(), "%3d%%  frame %d of %d, %d:%02d left", 100 * done / total, done,
                  total, left / 60, left % 60);
    return "[" + std::string(filled, '#') + std::string(kBarWidth - filled, '-') + "] " + figures.data();
}

void Progress::step(int done, int total, bool drawn) {
    using namespace std::chrono_literals;
    constexpr int kFramesAveraged = 120;
    const Clock::time_point now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last_step_, now)).count();
    if (drawn) samples_ = std::min(samples_ + 1, kFramesAveraged);
    if (drawn || samples_ == 0) seconds_a_frame_ += (seconds - seconds_a_frame_) / std::max(samples_, 1);

    const bool terminal = is_terminal(Stream::error);
    if (done < total && now - last_shown_ < (terminal ? 100ms : 5000ms)) return;
    last_shown_ = now;
    (terminal ? show_status : print_line)(progress_line(done, total, seconds_a_frame_ * (total - done)));
}

}  // namespace dc
