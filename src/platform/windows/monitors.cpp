#include <windows.h>

#include "platform/monitors.h"

namespace dc {
namespace {

BOOL CALLBACK collect_monitor(HMONITOR handle, HDC /*dc*/, RECT* /*bounds*/, LPARAM found) {
    MONITORINFO info{.cbSize = sizeof info};
    if (GetMonitorInfoW(handle, &info)) {
        const auto [left, top, right, bottom] = info.rcMonitor;
        reinterpret_cast<std::vector<Monitor>*>(found)->push_back(
            {{left, top, right - left, bottom - top}, (info.dwFlags & MONITORINFOF_PRIMARY) != 0});
    }
    return TRUE;
}

}  // namespace

// The pixels are physical because the manifest declares per-monitor DPI awareness.
std::vector<Monitor> list_monitors() {
    std::vector<Monitor> found;
    found.reserve(GetSystemMetrics(SM_CMONITORS));  // an exception must not cross the callback
    EnumDisplayMonitors(nullptr, nullptr, collect_monitor, reinterpret_cast<LPARAM>(&found));
    return tidy_monitors(std::move(found));
}

Rect pointer_pixel() {
    POINT place{};
    GetCursorPos(&place);
    return {place.x, place.y, 1, 1};
}

}  // namespace dc
