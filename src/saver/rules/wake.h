// Whether something that happened means that a person is back.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace dc {

enum class Input {
    key,
    repeating_key,
    harmless_key,  // a release, or a key that the player takes
    button,
    wheel,
    touch,
    pointer,  // it may have moved
    close,
    deactivated,
    unseen,  // the session had input that reached no window of ours, and not from the mouse
};

// "a key", for the log.
const char* describe(Input input);

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

// Unknown while another desktop has the input, as it may when the idle timer has only just started us.
using Pointer = std::optional<Point>;

// Times are in seconds. A fresh press or a request to close always counts. What start-up itself causes does not: the
// key that started us repeating, windows changing places, and the pointer before there is anything to look at.
class WakeRule {
public:
    static constexpr int kPointerReach = 8;  // pixels from where it started, however slowly it got there
    static constexpr double kSettling = 1;

    // The screens are covered. For `pointer_grace` longer, a hand may still be leaving the mouse.
    void start(double now, Pointer pointer, double pointer_grace);
    // The focus is about to pass between windows of our own.
    void expect_focus_change(double now);
    // The monitors have changed, and the system moves the pointer when they do.
    void expect_pointer_jump(double now, Pointer pointer);

    // Whether input that came as a message ends the saver.
    bool wakes(Input input, double now, Pointer pointer);
    // Call it about ten times a second, for input that no message tells of. `last_input` is the system's stamp of the
    // session's latest input, of whatever kind. What wakes it, if anything.
    std::optional<Input> poll(double now, Pointer pointer, std::uint32_t last_input);

    // Start-up is over, and the last poll found new input.
    bool input_just_came() const { return input_came_; }

private:
    static constexpr double kNotYet = std::numeric_limits<double>::infinity();

    bool pointer_has_left(double now, Pointer pointer);

    Pointer origin_;
    Pointer polled_pointer_;
    std::optional<std::uint32_t> last_input_;
    bool input_came_ = false;
    int polls_unexplained_ = 0;  // since input that is accounted for
    double repeats_count_from_ = kNotYet;
    double pointer_counts_from_ = kNotYet;
    double focus_counts_from_ = kNotYet;
};

}  // namespace dc
