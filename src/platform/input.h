// What a person does to a window. A touch arrives as the left button.
#pragma once

#include "base/math.h"

namespace dc {

// The keys and buttons that the programs use.
enum class Key { none, escape, left, right, space, m, n, q, r, one, two, three, four, five, left_button, right_button };

struct UserInput {
    enum class Kind { press, release, move, wheel };

    Kind kind = Kind::move;
    Key key = Key::none;  // that was pressed or released
    vec2 place{0};        // of the pointer, in pixels from the top left corner. Not set for a key of the keyboard
    float notches = 0;    // of the wheel, away from the user

    bool presses(Key wanted) const { return kind == Kind::press && key == wanted; }
    bool releases(Key wanted) const { return kind == Kind::release && key == wanted; }
};

}  // namespace dc
