#include "platform/windows/power.h"

#include <cstring>

namespace dc {

Power current_power() {
    SYSTEM_POWER_STATUS status{};
    if (!GetSystemPowerStatus(&status)) return {};
    // SystemStatusFlag, which older releases of MinGW call Reserved1.
    const auto& [line, battery, percent, saving, seconds_left, seconds_full] = status;
    return {.on_battery = line == 0, .saving = saving == 1};
}

void subscribe_to_power(HWND window) {
    for (const GUID& setting : {GUID_SESSION_DISPLAY_STATUS, GUID_ACDC_POWER_SOURCE, kPowerSavingStatus}) {
        RegisterPowerSettingNotification(window, &setting, DEVICE_NOTIFY_WINDOW_HANDLE);
    }
}

Power after_power_message(Power power, WPARAM w, LPARAM l) {
    const auto* change = reinterpret_cast<const POWERBROADCAST_SETTING*>(l);
    DWORD value = 0;
    if (w != PBT_POWERSETTINGCHANGE || change == nullptr || change->DataLength < sizeof value) return power;
    std::memcpy(&value, change->Data, sizeof value);
    if (change->PowerSetting == GUID_SESSION_DISPLAY_STATUS) power.display_on = value != 0;  // 2 is dimmed
    if (change->PowerSetting == GUID_ACDC_POWER_SOURCE) power.on_battery = value != 0;       // 2 is a UPS
    if (change->PowerSetting == kPowerSavingStatus) power.saving = value != 0;
    return power;
}

}  // namespace dc
