#include "platform/graphics_driver.h"

#include <windows.h>

#include <array>
#include <set>
#include <tuple>

#include "platform/windows/handle.h"
#include "platform/windows/text.h"

namespace dc {
namespace {

// DeviceKey is the adapter's key, under the kernel's name for HKEY_LOCAL_MACHINE.
std::wstring adapter_version(const DISPLAY_DEVICEW& adapter) {
    constexpr std::wstring_view kMachine = LR"(\Registry\Machine\)";
    const std::wstring_view key = adapter.DeviceKey;
    if (key.size() <= kMachine.size()) return {};
    std::array<wchar_t, 64> version{};
    DWORD bytes = sizeof version;
    const LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, &key[kMachine.size()], L"DriverVersion", RRF_RT_REG_SZ,
                                        nullptr, version.data(), &bytes);
    return status == ERROR_SUCCESS ? version.data() : L"";
}

}  // namespace

std::string describe_display_drivers() {
    std::set<std::wstring> drivers;  // an adapter is listed once for each of its outputs
    DISPLAY_DEVICEW adapter{.cb = sizeof adapter};
    for (DWORD i = 0; EnumDisplayDevicesW(nullptr, i, &adapter, 0); ++i) {
        drivers.insert(adapter.DeviceString + (L' ' + adapter_version(adapter)));
    }
    std::string text;
    for (const std::wstring& driver : drivers) text += (text.empty() ? "" : "; ") + to_utf8(driver);
    return text;
}

std::string describe_logon() {
    HANDLE opened = nullptr;
    OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened);
    const OwnedHandle token(opened);
    TOKEN_STATISTICS facts{};
    DWORD bytes = 0;
    GetTokenInformation(token.get(), TokenStatistics, &facts, sizeof facts, &bytes);
    return std::to_string(facts.AuthenticationId.HighPart) + "-" + std::to_string(facts.AuthenticationId.LowPart);
}

char* map_new_file(const std::filesystem::path& file, std::string_view text) {
    CreateDirectoryW(file.parent_path().c_str(), nullptr);
    OwnedHandle opened = own_file(CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, nullptr,
                                              CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    DWORD written = 0;
    if (!opened || !WriteFile(opened.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr)) {
        return nullptr;
    }
    const OwnedHandle mapping(CreateFileMappingW(opened.get(), nullptr, PAGE_READWRITE, 0, 0, nullptr));
    void* const view = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_WRITE, 0, 0, 0) : nullptr;
    if (view != nullptr) std::ignore = opened.release();  // the open handle is what keeps readers out
    return static_cast<char*>(view);
}

}  // namespace dc
