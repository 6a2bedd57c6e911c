// Wine 10 has the X server fill every new window with black, and ignores the cloak that hides a window on Windows until
// it is painted. Preloaded into Wine, this leaves that fill out, so that any flash which a test sees is the saver's.
#include <X11/Xlib.h>
#include <dlfcn.h>

namespace {

template <typename Function>
Function* in_xlib(const char* name) {
    return reinterpret_cast<Function*>(dlsym(dlopen("libX11.so.6", RTLD_LAZY), name));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name): Xlib's names
Window XCreateWindow(Display* display, Window parent, int x, int y, unsigned width, unsigned height, unsigned border,
                     int depth, unsigned kind, Visual* visual, unsigned long mask, XSetWindowAttributes* attributes) {
    return in_xlib<decltype(XCreateWindow)>("XCreateWindow")(display, parent, x, y, width, height, border, depth, kind,
                                                             visual, mask & ~CWBackPixel, attributes);
}

int XChangeWindowAttributes(Display* display, Window window, unsigned long mask, XSetWindowAttributes* attributes) {
    return in_xlib<decltype(XChangeWindowAttributes)>("XChangeWindowAttributes")(display, window, mask & ~CWBackPixel,
                                                                                 attributes);
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
