// How Windows tells of the PC's power and of its display.
#pragma once

#include <windows.h>

#include "platform/power.h"

namespace dc {

// Windows cannot be asked about the display, so it is taken to be on.
Power current_power();

// The window gets WM_POWERBROADCAST at once and on every change, for as long as the process lasts.
void subscribe_to_power(HWND window);

// `w` and `l` are those of WM_POWERBROADCAST.
Power after_power_message(Power power, WPARAM w, LPARAM l);

// GUID_POWER_SAVING_STATUS, which MinGW's headers lack.
inline constexpr GUID kPowerSavingStatus{0xE00958C0, 0xC213, 0x4ACE, {0xAC, 0x77, 0xFE, 0xCC, 0xED, 0x2E, 0xEE, 0xA5}};

}  // namespace dc
