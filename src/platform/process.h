// Other programs, started with a list of arguments and no shell.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dc {

// Looks in the folders of PATH alone. On Windows it adds ".exe", so it never finds a batch file, which needs a shell.
std::optional<std::filesystem::path> find_program(std::string_view name);

inline constexpr std::size_t kMaxMessageBytes = 4096;

struct ProcessDesc {
    std::filesystem::path program;       // a .scr will do
    std::vector<std::string> arguments;  // each arrives as it is
    bool piped = false;                  // for write() and messages(); such a process has no console and sees no Ctrl+C
};

class Process {
public:
    // Throws if it cannot be started.
    explicit Process(const ProcessDesc& desc);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    // Ends the process if it still runs, and waits until it has gone.
    ~Process();

    // Writes to its standard input, and waits while it is busy. Returns false if it has stopped reading.
    bool write(std::span<const std::byte> bytes);
    // Closes its input and waits up to that long. Its exit code, or nothing if it still runs.
    std::optional<int> wait(int milliseconds);
    // Ends it now. From any thread: a write() or wait() in progress then returns.
    void kill();
    // The start of what it wrote to its standard error. Only after wait() has given an exit code.
    std::string messages();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
