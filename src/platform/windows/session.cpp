#include "platform/session.h"

#include <windows.h>

#include <wtsapi32.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "platform/windows/chosen_saver.h"
#include "platform/windows/handle.h"
#include "platform/windows/registry.h"
#include "platform/windows/text.h"

namespace dc {
namespace {

// Under Wine only this thread is on the desktop that the process was started on; later ones are on its parent's.
const DWORD kMainThread = GetCurrentThreadId();

LockFlag stored_flag(Hive hive, const char* key, const char* name) {
    try {
        const std::optional<std::string> value = read_registry(hive, key, name);
        return value ? lock_flag_from(*value) : LockFlag::absent;
    } catch (const std::runtime_error&) {
        return LockFlag::unreadable;
    }
}

LockFlag system_flag() {
    BOOL secure = TRUE;
    if (!SystemParametersInfoW(SPI_GETSCREENSAVESECURE, 0, &secure, 0)) return LockFlag::absent;
    return secure ? LockFlag::yes : LockFlag::no;
}

// Group Policy and device management (Intune) each have a limit of their own.
LockFlag inactivity_flag() {
    const LockFlag policy = stored_flag(Hive::machine, R"(Software\Microsoft\Windows\CurrentVersion\Policies\System)",
                                        "InactivityTimeoutSecs");
    const LockFlag managed = stored_flag(Hive::machine, R"(Software\Microsoft\PolicyManager\current\device\DeviceLock)",
                                         "MaxInactivityTimeDeviceLock");
    return std::max(policy, managed);
}

LockFlag session_flag(LockFlag on_failure) {
    // MinGW-w64 10 declares neither WTSSessionInfoEx nor WTSINFOEXW, which begins like this. The 64-bit times later
    // in its union put that at offset 8.
    constexpr int kSessionInfoEx = 25;
    constexpr LONG kLocked = 0;
    constexpr LONG kUnlocked = 1;
    struct {
        DWORD level;
        alignas(8) ULONG session_id;
        LONG state;
        LONG flags;
    } info{};

    wchar_t* buffer = nullptr;
    DWORD bytes = 0;
    if (!WTSQuerySessionInformationW(WTS_CURRENT_SERVER_HANDLE, WTS_CURRENT_SESSION,
                                     static_cast<WTS_INFO_CLASS>(kSessionInfoEx), &buffer, &bytes)) {
        return on_failure;
    }
    const Owned<wchar_t*, WTSFreeMemory> owned(buffer);
    if (bytes < sizeof info) return LockFlag::unreadable;
    std::memcpy(&info, buffer, sizeof info);
    if (info.level != 1 || (info.flags != kLocked && info.flags != kUnlocked)) return LockFlag::unreadable;
    return info.flags == kLocked ? LockFlag::yes : LockFlag::no;
}

std::string main_desktop_name() {
    std::array<wchar_t, MAX_PATH> name{};
    const bool named =
        GetUserObjectInformationW(GetThreadDesktop(kMainThread), UOI_NAME, name.data(), sizeof name, nullptr);
    return named ? to_utf8(name.data()) : "unknown";
}

}  // namespace

bool is_on_users_desktop() {
    return _stricmp(main_desktop_name().c_str(), "Default") == 0;
}

bool session_is_locked() {
    return session_flag(LockFlag::absent) == LockFlag::yes;
}

void join_main_desktop() {
    SetThreadDesktop(GetThreadDesktop(kMainThread));
}

double read_grace_period() {
    try {
        const char* const key = R"(Software\Microsoft\Windows NT\CurrentVersion\Winlogon)";
        return grace_period_from(read_registry(Hive::machine, key, "ScreenSaverGracePeriod").value_or(""));
    } catch (const std::runtime_error&) {
        return grace_period_from("");
    }
}

Launch read_launch() {
    // Microsoft says that a saver without a password runs on `Default`, so the desktop's name does not tell who began
    // it.
    BOOL running = FALSE;
    SystemParametersInfoW(SPI_GETSCREENSAVERRUNNING, 0, &running, 0);
    // Windows answers both the system's and the session's question, and Wine neither. One answer alone is a fault.
    const LockFlag system = system_flag();
    const LockFlag session = session_flag(system == LockFlag::absent ? LockFlag::absent : LockFlag::unreadable);
    return {.desktop = is_on_users_desktop() ? DesktopKind::users : DesktopKind::other,
            .desktop_name = main_desktop_name(),
            .lock = {.system = system,
                     .policy = stored_flag(Hive::user, kDesktopPolicyKey, "ScreenSaverIsSecure"),
                     .user = stored_flag(Hive::user, kDesktopKey, "ScreenSaverIsSecure"),
                     .inactivity = inactivity_flag(),
                     .session_locked = session},
            .saver_running = running != FALSE};
}

}  // namespace dc
