// Plays the part of Windows towards the .scr. It reads one command a line and answers each with one number.
//
//   panel W H       makes a window, as the Screen Saver panel does: its handle
//   close           destroys it
//   desktop         the desktop window's handle
//   child H         the first child of a window that has our preview's class, or 0
//   width H         of a window
//   resize H W H    a window
//   find CLASS      the first top-level window of a class, or 0
//   send H M W L    sends a message: the result, or -1 if there is none within a second
//   post H M W L    posts a message
//   key CODE        presses a key without X, which hands keys only to a thread that answers
//   cursor          1 if the cursor is showing
#include <windows.h>

#include <cstdint>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <thread>

namespace {

constexpr UINT kTimeoutMs = 1000;

HWND read_window(std::istream& words) {
    std::uintptr_t handle = 0;
    words >> handle;
    return reinterpret_cast<HWND>(handle);
}

std::intptr_t number_of(HWND window) {
    return reinterpret_cast<std::intptr_t>(window);
}

std::intptr_t pass_message(std::istream& words, bool wait) {
    const HWND window = read_window(words);
    UINT message = 0;
    WPARAM w = 0;
    LPARAM l = 0;
    words >> message >> w >> l;
    if (!wait) return PostMessageW(window, message, w, l);
    DWORD_PTR result = 0;
    return SendMessageTimeoutW(window, message, w, l, 0, kTimeoutMs, &result) ? static_cast<LRESULT>(result) : -1;
}

std::intptr_t run_command(const std::string& line) {
    static HWND panel = nullptr;
    std::istringstream words(line);
    std::string command;
    words >> command;
    if (command == "panel") {
        int width = 0;
        int height = 0;
        words >> width >> height;
        panel = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, width, height, nullptr, nullptr, nullptr,
                              nullptr);
        return number_of(panel);
    }
    if (command == "close") return DestroyWindow(panel);
    if (command == "desktop") return number_of(GetDesktopWindow());
    if (command == "child")
        return number_of(FindWindowExW(read_window(words), nullptr, L"DesktopCrashPreview", nullptr));
    if (command == "width") {
        RECT area{};
        GetClientRect(read_window(words), &area);
        return area.right;
    }
    if (command == "resize") {
        const HWND window = read_window(words);
        int width = 0;
        int height = 0;
        words >> width >> height;
        return SetWindowPos(window, nullptr, 0, 0, width, height, SWP_NOMOVE | SWP_NOZORDER | SWP_NOACTIVATE);
    }
    if (command == "find") {
        std::string name;
        words >> name;
        return number_of(FindWindowA(name.c_str(), nullptr));
    }
    if (command == "key") {
        INPUT input{.type = INPUT_KEYBOARD};
        input.ki = {};
        words >> input.ki.wVk;
        SendInput(1, &input, sizeof input);
        input.ki.dwFlags = KEYEVENTF_KEYUP;
        return SendInput(1, &input, sizeof input);
    }
    if (command == "cursor") {
        CURSORINFO info{.cbSize = sizeof info};
        return GetCursorInfo(&info) && info.hCursor != nullptr && (info.flags & CURSOR_SHOWING) != 0;
    }
    return pass_message(words, command == "send");
}

}  // namespace

int main() {
    MSG message{};
    PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE);  // makes the thread's queue
    std::cout << number_of(GetDesktopWindow()) << '\n' << std::flush;
    std::thread([main_thread = GetCurrentThreadId()] {
        for (std::string line; std::getline(std::cin, line);) {
            PostThreadMessageW(main_thread, WM_APP, 0, reinterpret_cast<LPARAM>(new std::string(line)));
        }
        PostThreadMessageW(main_thread, WM_QUIT, 0, 0);
    }).detach();
    while (GetMessageW(&message, nullptr, 0, 0) > 0) {
        if (message.hwnd == nullptr && message.message == WM_APP) {
            const std::unique_ptr<std::string> line(reinterpret_cast<std::string*>(message.lParam));
            std::cout << run_command(*line) << '\n' << std::flush;
        }
        DispatchMessageW(&message);
    }
}
