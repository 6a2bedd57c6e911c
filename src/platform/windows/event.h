// A signal from one thread to another that sleeps.
#pragma once

#include <stdexcept>

#include "platform/windows/handle.h"

namespace dc {

// Stays set until a wait has seen it. Setting it takes no lock and no memory.
class ThreadEvent {
public:
    ThreadEvent() : handle_(CreateEventW(nullptr, FALSE, FALSE, nullptr)) {
        if (!handle_) throw std::runtime_error("cannot make an event");
    }

    void set() const { SetEvent(handle_.get()); }
    void wait(DWORD milliseconds = INFINITE) const { WaitForSingleObject(handle_.get(), milliseconds); }
    HANDLE get() const { return handle_.get(); }

private:
    OwnedHandle handle_;
};

}  // namespace dc
