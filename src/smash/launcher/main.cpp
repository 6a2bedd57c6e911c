// DesktopCrashSmash.exe, for the Start menu: runs `desktop-crash smash`, which lies beside it, with no console window.
#include <windows.h>

#include "platform/console.h"
#include "platform/desktop.h"
#include "platform/process.h"
#include "platform/windows/text.h"

namespace dc {
namespace {

constexpr DWORD kMenuClosingMs = 400;  // or the Start menu would be in the capture
constexpr int kWaitMs = 60'000;

void report(const std::string& failure) {
    MessageBoxW(nullptr, to_wide(failure).c_str(), L"Desktop Crash", MB_OK | MB_ICONERROR);
}

int launch() {
    std::vector<std::string> arguments = program_arguments(0, nullptr);
    arguments.insert(arguments.begin(), "smash");
    AllowSetForegroundWindow(ASFW_ANY);  // for its window to take the keyboard
    Sleep(kMenuClosingMs);
    Process game({system_places().program / "desktop-crash.exe", arguments, true});
    std::optional<int> code;
    while (!code) code = game.wait(kWaitMs);
    if (*code != 0 && !game.messages().empty()) report(game.messages());
    return *code;
}

}  // namespace
}  // namespace dc

int WINAPI WinMain(HINSTANCE /*program*/, HINSTANCE /*previous*/, char* /*command*/, int /*show*/) {
    try {
        return dc::launch();
    } catch (const std::exception& error) {
        dc::report(error.what());
        return 1;
    }
}
