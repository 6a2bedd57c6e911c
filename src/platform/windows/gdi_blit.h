// Pixels into a window through GDI.
#pragma once

#include <windows.h>

#include "base/image.h"

namespace dc {

Size client_size(HWND window);

// Draws the image at the top left corner, unscaled. The rest of the client area, or all of it for a null image, goes
// black. From any thread: it sends no message.
void blit(HWND window, const Image* image);

}  // namespace dc
