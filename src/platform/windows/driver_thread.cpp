#include "platform/windows/driver_thread.h"

#include <mutex>
#include <utility>
#include <vector>

#include "platform/detached.h"
#include "platform/graphics_driver.h"
#include "platform/session.h"
#include "platform/windows/event.h"

namespace dc {
namespace {

class DriverThread {
public:
    DriverThread() {
        run_detached([this] { serve(); });
    }

    void post(std::function<void()> task) {
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
        posted_.set();
    }

private:
    std::vector<std::function<void()>> take_tasks() {
        const std::lock_guard lock(mutex_);
        return std::exchange(tasks_, {});
    }

    [[noreturn]] void serve() {
        join_main_desktop();
        const HANDLE posted = posted_.get();
        while (true) {
            MsgWaitForMultipleObjectsEx(1, &posted, INFINITE, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
            for (const auto& task : take_tasks()) {
                const DriverCall call;
                task();
            }
            for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
        }
    }

    std::mutex mutex_;
    std::vector<std::function<void()>> tasks_;
    ThreadEvent posted_;
};

}  // namespace

void post_to_driver_thread(std::function<void()> task) {
    static auto* const thread = new DriverThread;  // lasts as long as the process
    thread->post(std::move(task));
}

DriverThreadWindow::DriverThreadWindow(Size size)
    : window_(std::make_unique<GlfwWindow>(GlfwWindowDesc{.size = size})) {}

DriverThreadWindow::~DriverThreadWindow() {
    GlfwWindow* const window = window_.release();
    window->release_context();
    try {
        post_to_driver_thread([window] { delete window; });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it stays, hidden
    }
}

}  // namespace dc
