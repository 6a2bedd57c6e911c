// Ctrl+C. The main thread may be deep in a wait, so another thread undoes its unfinished work and ends the process.
#pragma once

#include <functional>
#include <mutex>

namespace dc {

// While this lives, an interrupt calls `undo`. The newest is called first.
class UndoOnInterrupt {
public:
    explicit UndoOnInterrupt(std::function<void()> undo);
    UndoOnInterrupt(const UndoOnInterrupt&) = delete;
    UndoOnInterrupt& operator=(const UndoOnInterrupt&) = delete;
    ~UndoOnInterrupt();

private:
    std::function<void()> undo_;
};

// An interrupt waits while the lock is held. Once an interrupt has begun, the call never returns.
std::unique_lock<std::recursive_mutex> hold_off_interrupt();

[[noreturn]] void undo_and_exit();

}  // namespace dc
