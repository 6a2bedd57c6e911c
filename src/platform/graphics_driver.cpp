#include "platform/graphics_driver.h"

#include <atomic>
#include <chrono>
#include <thread>

#include "platform/clock.h"

namespace dc {
namespace {

// A mark begins with two characters: the number of calls in progress, and one of these.
constexpr char kMarkRunning = 'r';
constexpr char kMarkPaused = 'p';
constexpr char kMarkStopped = 's';
constexpr std::string_view kMarkHead = "0r ";

std::atomic<int> driver_calls = 0;
std::atomic<bool> driver_closed = false;
std::atomic<char*> driver_mark = nullptr;
std::atomic<bool> driver_mark_stopped = false;

void count_driver_call(char change) {
    driver_calls += change;
    if (char* mark = driver_mark) std::atomic_ref(mark[0]).fetch_add(change);
}

}  // namespace

DriverCall::DriverCall() {
    count_driver_call(1);
    if (!driver_closed) return;
    count_driver_call(-1);
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

DriverCall::~DriverCall() {
    count_driver_call(-1);
}

void finish_driver_calls(double seconds) {
    driver_closed = true;
    const double deadline = seconds_now() + seconds;
    while (driver_calls > 0 && seconds_now() < deadline) std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void start_driver_mark(const std::filesystem::path& file, std::string_view note) {
    driver_mark = map_new_file(file, std::string(kMarkHead).append(note));
    if (driver_mark_stopped) stop_driver_mark();
}

void pause_driver_mark(bool paused) {
    char expected = paused ? kMarkRunning : kMarkPaused;
    if (char* mark = driver_mark) {
        std::atomic_ref(mark[1]).compare_exchange_strong(expected, paused ? kMarkPaused : kMarkRunning);
    }
}

void stop_driver_mark() {
    driver_mark_stopped = true;
    if (char* mark = driver_mark) std::atomic_ref(mark[1]).store(kMarkStopped);
}

std::string_view note_of_driver_death(std::string_view mark) {
    const bool died = mark.size() > kMarkHead.size() && mark[0] > '0' && mark[1] == kMarkRunning;
    return died ? mark.substr(kMarkHead.size()) : std::string_view();
}

}  // namespace dc
