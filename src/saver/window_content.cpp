#include "saver/window_content.h"

#include "platform/windows/gdi_blit.h"

namespace dc {

WindowContent::WindowContent(HWND window, std::function<void()> on_overlay)
    : window_(window), on_overlay_(std::move(on_overlay)) {}

void WindowContent::claim(int run) {
    change([run](State& state) {
        if (run > state.run) state = {.run = run, .image = state.image};
    });
}

void WindowContent::blank() {
    change([](State& state) { state = {.run = state.run, .revoked = true}; });
    InvalidateRect(window_, nullptr, FALSE);
}

void WindowContent::show(int run, std::shared_ptr<const Image> image) {
    change([&](State& state) {
        if (state.belongs_to(run)) state.image = image;
    });
    if (!state().belongs_to(run)) return;
    blit(window_, image.get());
    if (!state().belongs_to(run)) InvalidateRect(window_, nullptr, FALSE);  // it was lost in the middle
}

void WindowContent::repaint() {
    ValidateRect(window_, nullptr);
    blit(window_, state().image.get());
}

bool WindowContent::set_overlay(int run, const Overlay& overlay) {
    change([&](State& state) {
        if (state.belongs_to(run)) state.overlay = overlay;
    });
    return state().belongs_to(run);
}

WindowContent::Overlay WindowContent::overlay() {
    return state().overlay;
}

WindowContent::State WindowContent::state() {
    const std::lock_guard lock(mutex_);
    return state_;
}

void WindowContent::change(const std::function<void(State&)>& edit) {
    std::unique_lock lock(mutex_);
    const State before = state_;  // so that its image is freed outside the lock
    edit(state_);
    const bool overlay_changed = state_.overlay.window != before.overlay.window;
    lock.unlock();
    if (!overlay_changed) return;
    if (on_overlay_) on_overlay_();
    if (before.overlay.window != nullptr) ShowWindowAsync(before.overlay.window, SW_HIDE);
}

}  // namespace dc
