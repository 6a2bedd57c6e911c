#include "platform/clock.h"

#include <mutex>

#include "platform/text_renderer.h"

namespace dc {

double processor_seconds() {
    timespec used{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
}

std::tm local_time() {
    static std::mutex mutex;  // localtime() may have one result for all threads
    const std::lock_guard lock(mutex);
    const std::time_t now = std::time(nullptr);
    return *std::localtime(&now);
}

// Not by localtime(), which on Windows keeps the time zone that the process started in.
double local_hours() {
    using namespace std::chrono;
    const auto now = system_clock::now();
    const local_seconds local = to_local_time(floor<seconds>(now));
    return duration<double, hours::period>(local - floor<days>(local) + (now - floor<seconds>(now))).count();
}

}  // namespace dc
