#include "saver/rules/wake.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dc {

const char* describe(Input input) {
    switch (input) {
        case Input::key:
        case Input::repeating_key:
        case Input::harmless_key:
        case Input::unseen:
            return "a key";
        case Input::button:
            return "a button";
        case Input::wheel:
            return "the wheel";
        case Input::touch:
            return "a touch";
        case Input::pointer:
            return "the pointer";
        case Input::close:
            return "a request to close";
        case Input::deactivated:
            break;
    }
    return "another program coming to the front";
}

void WakeRule::start(double now, Pointer pointer, double pointer_grace) {
    origin_ = pointer;
    pointer_counts_from_ = now + pointer_grace;
    repeats_count_from_ = focus_counts_from_ = now + kSettling;
}

void WakeRule::expect_focus_change(double now) {
    focus_counts_from_ = std::max(focus_counts_from_, now + kSettling);
}

void WakeRule::expect_pointer_jump(double now, Pointer pointer) {
    origin_ = pointer;
    pointer_counts_from_ = std::max(pointer_counts_from_, now + kSettling);
}

bool WakeRule::wakes(Input input, double now, Pointer pointer) {
    polls_unexplained_ = 0;
    if (input == Input::harmless_key) return false;
    if (input == Input::repeating_key) return now >= repeats_count_from_;
    if (input == Input::deactivated) return now >= focus_counts_from_;
    return input != Input::pointer || pointer_has_left(now, pointer);
}

// The system's stamp of the last input also moves for a trembling mouse and a released key. Their messages can come
// just before or just after the poll that sees it move, so it is judged a poll later.
std::optional<Input> WakeRule::poll(double now, Pointer pointer, std::uint32_t last_input) {
    constexpr int kPollsExplained = 2;
    if (pointer_has_left(now, pointer)) return Input::pointer;
    if (std::exchange(polled_pointer_, pointer) != pointer) polls_unexplained_ = 0;
    const bool unseen = input_came_ && polls_unexplained_ == kPollsExplained;
    polls_unexplained_ = std::min(polls_unexplained_ + 1, kPollsExplained);
    const bool settled = now >= std::max({repeats_count_from_, pointer_counts_from_, focus_counts_from_});
    input_came_ = std::exchange(last_input_, last_input).value_or(last_input) != last_input && settled;
    return unseen && settled ? std::optional(Input::unseen) : std::nullopt;
}

bool WakeRule::pointer_has_left(double now, Pointer pointer) {
    if (!pointer) return false;
    if (!origin_ || now < pointer_counts_from_) origin_ = pointer;
    return std::hypot(pointer->x - origin_->x, pointer->y - origin_->y) >= kPointerReach;
}

}  // namespace dc
