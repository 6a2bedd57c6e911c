// All that the picture source asks of the system. Tests hand in a desktop of their own.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <vector>

#include "base/image.h"
#include "platform/session.h"
#include "platform/window_image.h"

namespace dc {

struct DesktopWindow {
    Rect bounds;
    bool is_shell = false;  // the taskbar, or the layer of icons: part of the picture, but not an open window
    // An image the size of `bounds`, which may have kTransparent pixels; an empty one if the window cannot be drawn.
    // It wants a fresh thread, and may hang.
    std::function<Image()> paint;
};

// Any of these may be empty.
struct Places {
    std::filesystem::path program;            // the folder that the program is in
    std::filesystem::path system;             // Windows' own, with all below it
    std::filesystem::path installed;          // of an all-users install, whose .scr has a copy in System32
    std::vector<std::filesystem::path> busy;  // Downloads and the Desktop, whose pictures nobody chose
    std::filesystem::path app_data;           // ours, in the user's roaming profile
    std::filesystem::path history;            // the file that remembers which photos have been shown
};

// It may touch a slow disk: keep it off the main thread.
Places system_places();

// How long each thing that can hang is waited for.
struct Timeouts {
    std::chrono::milliseconds cover{250};       // for a better cover than black; the whole start has 500
    std::chrono::milliseconds window{400};      // for one window to draw itself
    std::chrono::milliseconds windows{1500};    // for all of them
    std::chrono::milliseconds wallpaper{5000};  // to be found and decoded
    std::chrono::milliseconds folder{3000};     // to list a picture, while a still cover looks like a frozen PC
    std::chrono::milliseconds picture{20000};   // for the listed picture to be read and decoded
    std::chrono::milliseconds own_folder{
        150};  // to learn, before capturing, whether there are pictures beside the program
};

// The functions may be called on any thread.
struct Desktop {
    Launch launch;
    // What a monitor shows; empty on failure.
    std::function<Image(Rect monitor)> grab;
    // The visible windows of the user's desktop, front to back. Unless the launch was there, it wants a fresh thread.
    std::function<std::vector<DesktopWindow>()> windows;
    // The files that may hold the wallpaper at that place, the likeliest first. May hang.
    std::function<std::vector<std::filesystem::path>(Rect area)> wallpapers;
    std::function<Places()> places;
    Timeouts timeouts;
};

Desktop system_desktop();

}  // namespace dc
