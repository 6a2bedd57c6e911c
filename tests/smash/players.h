// Scripted players of the game, for its tests and its benchmark. Each gives the inputs of one frame, at 60 a second.
#pragma once

#include "smash/game.h"

namespace dc {

inline constexpr int kPlayerRate = 60;

inline void tap(Game& game, Key key, vec2 place = vec2(0)) {
    game.handle({UserInput::Kind::press, key, place});
    game.handle({UserInput::Kind::release, key, place});
}

// Anywhere below the tool bar.
inline vec2 random_place(Size canvas, Random& random) {
    return vec2{random.unit(), random.between(0.3F, 1)} * vec2(canvas.width, canvas.height);
}

// Clicks ten times a second.
inline void play_steadily(Game& game, Size canvas, int frame, Random& random) {
    if (frame % (kPlayerRate / 10) == 0) tap(game, Key::left_button, random_place(canvas, random));
}

// Changes tool twice a second, clicks or drags in most frames, and throws the camera about. It never rebuilds.
inline void play_wildly(Game& game, Size canvas, int frame, Random& random) {
    constexpr std::array kTools{Key::one, Key::two, Key::three, Key::four, Key::five};
    const vec2 place = random_place(canvas, random);
    if (frame % (kPlayerRate / 2) == 0) tap(game, kTools[random.below(kTools.size())]);
    game.handle({.place = place});
    if (random.chance(0.3F)) {
        game.handle({UserInput::Kind::release, Key::left_button, place});
        game.handle({UserInput::Kind::press, Key::left_button, place});
    }
    if (!random.chance(0.02F)) return;
    game.handle({UserInput::Kind::press, Key::right_button, place});
    game.handle({UserInput::Kind::release, Key::right_button, random_place(canvas, random)});
    game.handle({.kind = UserInput::Kind::wheel, .place = place, .notches = random.between(-4, 4)});
}

}  // namespace dc
