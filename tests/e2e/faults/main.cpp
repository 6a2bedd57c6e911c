// FaultyCrash.scr [speedup=N] [hang=SECONDS] [fault=NAME] [KEY=VALUE...]: the full-screen saver with those settings,
// and a clock N times as fast. It reads one command a line, and answers each with a line of its counters in JSON.
//
//   NAME                          arms that fault; `none` disarms
//   gl_thread_hangs
//   lock_heap                     soon after the answer, a thread takes the heap's lock for good
//   display|battery|saving 0|1    tells it of its power as Windows would, which no other process can do under Wine
//   session_locked                from now on Windows says so when it is asked, but sends no notice
//   count
//   resources                        adds the handles, and the least heap in use since the last resources
#include <windows.h>

#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iostream>
#include <map>
#include <sstream>

#include "e2e/faults/injector.h"
#include "platform/detached.h"
#include "platform/windows/driver_thread.h"
#include "platform/windows/power.h"
#include "saver/full_screen.h"
#include "saver/rules/arguments.h"

namespace dc {
namespace {

constexpr std::uintptr_t kHandlesProbed = 4096;

const std::map<std::string, Fault> kFaults{
    {"none", Fault::none},
    {"worker_throws", Fault::worker_throws},
    {"worker_crashes", Fault::worker_crashes},
    {"worker_aborts", Fault::worker_aborts},
    {"worker_overflows", Fault::worker_overflows},
    {"drawing_hangs", Fault::drawing_hangs},
    {"main_crashes", Fault::main_crashes},
    {"context_lost", Fault::context_lost},
    {"driver_dies", Fault::driver_dies},
    {"bad_shader", Fault::bad_shader},
    {"no_memory", Fault::no_memory},
    {"no_gpu", Fault::no_gpu},
};

std::atomic<bool> session_locked = false;

void tell_power(const GUID& setting, DWORD value) {
    alignas(POWERBROADCAST_SETTING) std::array<char, sizeof(POWERBROADCAST_SETTING) + sizeof value> bytes{};
    const POWERBROADCAST_SETTING head{setting, sizeof value};
    std::memcpy(bytes.data(), &head, sizeof head);
    std::memcpy(bytes.data() + offsetof(POWERBROADCAST_SETTING, Data), &value, sizeof value);
    SendMessageW(FindWindowW(L"DesktopCrashSaver", nullptr), WM_POWERBROADCAST, PBT_POWERSETTINGCHANGE,
                 reinterpret_cast<LPARAM>(bytes.data()));
}

// The kinds of raw input that the process has asked for, as a bit for each HID usage.
unsigned raw_input_usages() {
    std::array<RAWINPUTDEVICE, 8> devices{};
    UINT count = devices.size();
    GetRegisteredRawInputDevices(devices.data(), &count, sizeof(RAWINPUTDEVICE));
    unsigned usages = 0;
    for (const RAWINPUTDEVICE& device : devices) usages |= device.usUsage != 0 ? 1U << device.usUsage : 0;
    return usages;
}

// Wine's GetProcessHandleCount and GetGuiResources always give 0, so each possible handle is tried.
std::string resources() {
    int kernel = 0;
    int gdi = 0;
    for (std::uintptr_t i = 1; i < kHandlesProbed; ++i) {
        DWORD flags = 0;
        kernel += GetHandleInformation(reinterpret_cast<HANDLE>(4 * i), &flags) ? 1 : 0;
        gdi += GetObjectType(reinterpret_cast<HGDIOBJ>(i)) != 0 ? 1 : 0;
    }
    return ", \"kernel_handles\": " + std::to_string(kernel) + ", \"gdi_objects\": " + std::to_string(gdi) +
           ", \"raw_input\": " + std::to_string(raw_input_usages()) +
           ", \"heap_bytes\": " + std::to_string(injector.min_heap_bytes.exchange(injector.heap_bytes));
}

void lock_heap() {
    Sleep(200);
    HeapLock(reinterpret_cast<HANDLE>(_get_heap_handle()));
    HeapLock(GetProcessHeap());
    Sleep(INFINITE);
}

void run_command(const std::string& command, DWORD value) {
    if (kFaults.contains(command)) injector.fault = kFaults.at(command);
    if (command == "gl_thread_hangs") post_to_driver_thread([] { Sleep(INFINITE); });
    if (command == "lock_heap") run_detached(lock_heap);
    if (command == "session_locked") session_locked = true;
    if (command == "display") tell_power(GUID_SESSION_DISPLAY_STATUS, value);
    if (command == "battery") tell_power(GUID_ACDC_POWER_SOURCE, value);
    if (command == "saving") tell_power(kPowerSavingStatus, value);
}

void read_commands() {
    injector.command_thread = GetCurrentThreadId();
    for (std::string line; std::getline(std::cin, line);) {
        std::string command;
        DWORD value = 0;
        std::istringstream(line) >> command >> value;
        run_command(command, value);
        std::cout << "{\"frames\": " << injector.frames << ", \"moving_frames\": " << injector.moving_frames
                  << ", \"frames_at_30\": " << injector.frames_at_30 << ", \"pictures\": " << injector.pictures
                  << ", \"armed\": " << (injector.fault != Fault::none) << ", \"gl_objects\": " << injector.gl_objects
                  << ", \"refusals\": " << injector.refusals << (command == "resources" ? resources() : "") << "}\n"
                  << std::flush;
    }
}

std::string take_option(std::vector<std::string>& words, const std::string& key, const std::string& otherwise) {
    const auto word = std::ranges::find_if(words, [&](const std::string& w) { return w.starts_with(key + "="); });
    if (word == words.end()) return otherwise;
    std::string value = word->substr(key.size() + 1);
    words.erase(word);
    return value;
}

}  // namespace
}  // namespace dc

int main(int argc, char** argv) {
    using namespace dc;
    std::vector<std::string> words(argv + 1, argv + argc);
    const double speedup = std::stod(take_option(words, "speedup", "1"));
    const double hang_seconds = std::stod(take_option(words, "hang", "60"));
    injector.main_thread = GetCurrentThreadId();
    injector.fault = kFaults.at(take_option(words, "fault", "none"));
    run_detached(read_commands);
    const auto settings = [&] {
        Settings chosen = trial_settings(words);
        chosen.speed *= speedup;
        return chosen;
    };
    run_full_screen({.role = "saver",
                     .settings = settings,
                     .hang_seconds = hang_seconds,
                     .adapt = inject_faults,
                     .session_is_locked = [] { return session_locked.load(); }});
}
