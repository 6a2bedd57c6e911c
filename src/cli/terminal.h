// Everything the program prints, from any thread. Standard error carries only warnings and the one line of a failure,
// unless it is a terminal, where it also shows a status line that is redrawn in place.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace dc {

// To standard output.
void print_line(std::string_view text);

// To standard error, after the program's name. It stays one line whatever a file's name holds.
void warn(std::string_view text);

// Shows a line on a terminal until the next thing is printed.
void show_status(std::string_view text);

// Adds spaces to make the text `width` long, and always at least one.
std::string padded(std::string_view text, std::size_t width);

// "[######--------------]  30%  frame 90 of 300, 1:10 left"
std::string progress_line(int done, int total, double seconds_left);

// How far a clip has come. A bar on a terminal; elsewhere a line on standard output every few seconds.
class Progress {
public:
    // `drawn` is false for a frame of a hold, which costs next to nothing and so says nothing about the time left.
    void step(int done, int total, bool drawn);

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_step_ = Clock::now();
    Clock::time_point last_shown_ = Clock::now();
    double seconds_a_frame_ = 0;
    int samples_ = 0;
};

}  // namespace dc
