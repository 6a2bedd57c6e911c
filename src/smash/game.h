// The rules of `desktop-crash smash`: inputs and time go in, and frames, overlays and sounds come out. It has no
// window and no sound device.
#pragma once

#include <future>

#include "platform/input.h"
#include "smash/round.h"
#include "smash/signs.h"

namespace dc {

struct GameDesc {
    Settings settings;  // its seed is not read
    std::uint64_t seed = 0;
    Picture picture;
    bool japanese = false;
    int threads = 1;  // for the physics
    // For a person. Levels are then made on a thread, and time slows where the PC cannot keep up. Otherwise the same
    // calls give the same frames on any PC.
    bool real_time = false;
};

class Game {
public:
    static constexpr float kIdleTime = 6;  // seconds with no input and no motion, after which the help shows again

    explicit Game(const GameDesc& desc);

    void handle(const UserInput& input);
    // Lets real time pass. True if there is something new to draw.
    bool advance(double seconds);
    // How long until advance() has anything to do, unless there is an input: 0 while anything moves, or infinite.
    double idle_seconds() const;

    Frame frame() const;
    std::vector<Overlay> overlays() const;
    // Of the last advance(). It has no material while there is to be silence.
    Soundscape sounds() const;

    bool leaving() const { return leaving_; }
    bool shows_help() const { return help_shown_; }
    // Whether somebody seems to be playing.
    bool attended() const { return idle_ < kIdleTime; }
    Tool tool() const { return bar_state_.tool; }
    // Null while a level is being made.
    const Round* round() const { return round_ ? &*round_ : nullptr; }

private:
    void press(Button button);
    void click(vec2 place);
    void deal_level();
    bool start_round_if_due();
    bool shows_bar() const;

    GameDesc desc_;
    Size canvas_;
    Random seeds_;
    LevelDealer dealer_;
    std::shared_ptr<const Level> level_;
    std::future<std::shared_ptr<const Level>> coming_;
    std::shared_ptr<const WallTexture> bare_picture_;
    std::optional<Round> round_;

    vec2 pointer_{0};
    std::optional<vec2> early_click_;  // before there was anything to hit
    bool using_ = false;
    bool turning_ = false;
    bool slow_ = false;
    bool leave_pressed_ = false;
    bool leaving_ = false;
    float rate_ = 1;
    bool handled_ = false;  // an input, since the last advance()
    float idle_ = 0;
    bool moving_ = false;

    BarState bar_state_;
    BarState drawn_bar_state_;
    Overlay bar_;
    Overlay help_;
    bool help_shown_ = true;
    std::vector<Overlay> drawn_overlays_;
};

}  // namespace dc
