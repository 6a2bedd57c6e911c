// Ends the saver when someone is back.
//
// It has a thread of its own, which takes no lock and no memory before it has decided: any other thread may hang, or
// be asleep with the heap's lock. Every window on the screens passes on the input that it gets. For what a hung window
// swallows, or another program gets, it listens to the raw mouse and polls the time of the session's last input. It
// never listens to the raw keyboard, hooks it or polls its keys, since security software takes those for a keylogger.
#pragma once

#include "saver/window.h"

namespace dc {

// One call is enough for a process. Returns when it listens, and throws if it cannot. For `pointer_grace`, see
// WakeRule::start().
void start_waker(double pointer_grace);

// Each is the WakeRule function of that name.
enum class WakerNotice { start, expect_focus_change, expect_pointer_jump };
void notify_waker(WakerNotice notice);

// w: a PlayerCommand.
inline constexpr UINT kCommandMessage = WM_APP + 5;

// From now on Right, Left and Space do not wake it, and are posted to that window. Null ends that.
void send_arrow_keys_to(HWND window);

// What every window on the screens does, on any thread: tells the waker of input, hides the cursor, stays in its
// place, and lets the display go to sleep.
Reply handle_as_cover(const Message& message);

}  // namespace dc
