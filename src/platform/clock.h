// Real time, processor time and the time of day.
#pragma once

#include <chrono>
#include <ctime>

namespace dc {

// Seconds from some fixed moment. They never run backwards.
inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The processor time of all this process's threads. Windows counts in steps of 16 ms.
double processor_seconds();

// The local time, by the PC's clock.
std::tm local_time();
// The hours since midnight.
double local_hours();

}  // namespace dc
