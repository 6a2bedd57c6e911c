#include "saver/crash_guard.h"

#include <windows.h>

#include <psapi.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "base/path.h"
#include "platform/graphics_driver.h"
#include "platform/log_file.h"

namespace dc {
namespace {

constexpr ULONG kStackReserve = 32 * 1024;  // bytes

DWORD guarded_thread = 0;
void (*on_guarded_crash)() = nullptr;
std::atomic<int> crashes = 0;
std::atomic<DWORD> crash_code = 0;
std::atomic<void*> crash_address = nullptr;  // null for an abort

// The stack may be all but used up and the heap's lock may be held, so this only notes what happened.
[[noreturn]] void park(DWORD code, void* address) {
    crash_code = code;
    crash_address = address;
    ++crashes;
    if (GetCurrentThreadId() == guarded_thread) on_guarded_crash();
    while (true) Sleep(INFINITE);
}

LONG WINAPI park_on_exception(EXCEPTION_POINTERS* exception) {
    park(exception->ExceptionRecord->ExceptionCode, exception->ExceptionRecord->ExceptionAddress);
}

void park_on_abort(int signal) {
    std::signal(signal, park_on_abort);  // raising it put the default back
    park(0, nullptr);
}

// Runs as each thread starts, whoever made it. After a stack overflow the system needs room to call the filter.
void NTAPI reserve_stack(void* /*module*/, DWORD reason, void* /*unused*/) {
    ULONG bytes = kStackReserve;
    if (reason == DLL_THREAD_ATTACH || reason == DLL_PROCESS_ATTACH) SetThreadStackGuarantee(&bytes);
}
[[gnu::used, gnu::section(".CRT$XLS")]] const PIMAGE_TLS_CALLBACK kOnThreadStart = reserve_stack;

}  // namespace

void guard_against_crashes(void (*on_crash)()) {
    guarded_thread = GetCurrentThreadId();
    on_guarded_crash = on_crash;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);  // or abort() opens a box before it raises its signal
    std::signal(SIGABRT, park_on_abort);
    std::set_terminate([] { park(0, nullptr); });
    renew_crash_guard();
}

void renew_crash_guard() {
    if (on_guarded_crash != nullptr) SetUnhandledExceptionFilter(park_on_exception);
}

int crash_count() {
    return crashes;
}

// Asks the kernel rather than the loader, whose lock the sleeping thread may hold.
Crash last_crash() {
    void* const address = crash_address;
    if (address == nullptr) return {"an abort or an uncaught exception"};
    MEMORY_BASIC_INFORMATION memory{};
    VirtualQuery(address, &memory, sizeof memory);
    std::array<wchar_t, MAX_PATH> file{};
    GetMappedFileNameW(GetCurrentProcess(), address, file.data(), file.size() - 1);
    const std::string module = to_text(std::filesystem::path(file.data()).filename());

    std::array<char, MAX_PATH> text{};
    std::snprintf(text.data(), text.size(), "exception %#lx at %s+%#tx", crash_code.load(), module.c_str(),
                  static_cast<char*>(address) - static_cast<char*>(memory.AllocationBase));
    return {text.data(), memory.AllocationBase != GetModuleHandleW(nullptr)};
}

void terminate_process(int code, double driver_timeout) {
    stop_driver_mark();
    // A process lasts until each of its threads has had a turn in which to end, and at idle priority on a busy PC that
    // takes seconds.
    SetPriorityClass(GetCurrentProcess(), HIGH_PRIORITY_CLASS);
    finish_driver_calls(driver_timeout);
    // ExitProcess would take the loader's lock and call into every DLL, a hung driver included.
    TerminateProcess(GetCurrentProcess(), code);
    std::_Exit(code);
}

void end_process(int code, double driver_timeout) {
    flush_log();
    terminate_process(code, driver_timeout);
}

}  // namespace dc
