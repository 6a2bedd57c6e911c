// Knows when a thread is inside the OpenGL driver: for a process that wants to end, and for the run after one that a
// driver has ended. Only start_driver_mark() and the two descriptions take a lock or memory.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dc {

// The driver is missing, too old or lost, or it refused a shader. The message names the cause.
struct DriverError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Put one around each use of the driver. They must not nest.
class DriverCall {
public:
    // Never returns once finish_driver_calls() has been called.
    DriverCall();
    DriverCall(const DriverCall&) = delete;
    DriverCall& operator=(const DriverCall&) = delete;
    ~DriverCall();
};

// Lets no call begin, and waits up to that long for those in progress.
void finish_driver_calls(double seconds);

// The mark is a file that says at every moment whether the driver is in use. It is mapped into memory, so keeping it
// costs nothing and it outlives a process that ends with no handler running. No other process can read it meanwhile.
// Once a process; without a file that can be written there is no mark.
void start_driver_mark(const std::filesystem::path& file, std::string_view note);
// While it is paused, and for good once it is stopped, an end of the process is not the driver's doing.
void pause_driver_mark(bool paused);
void stop_driver_mark();

// Given the text of a mark's file: its note if the process ended inside the driver, and otherwise nothing.
std::string_view note_of_driver_death(std::string_view mark);

// The names and versions of the display drivers, found without loading any.
std::string describe_display_drivers();
// Differs for each time that a user signs in.
std::string describe_logon();

// For start_driver_mark(): writes the file and maps it for as long as the process lasts. Null on failure.
char* map_new_file(const std::filesystem::path& file, std::string_view text);

}  // namespace dc
