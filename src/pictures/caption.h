// White text or signs on a dark plate, drawn into a picture.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/image.h"
#include "base/random.h"
#include "platform/text_renderer.h"

namespace dc {

struct CaptionDesc {
    std::vector<std::string> lines;
    Size canvas;     // which the size of the letters follows; the picture may be a part of it
    int corner = 0;  // taken modulo 4; successive ones lie on opposite sides
    std::function<Image(const std::string& text, int height, int max_width)> render =
        [](const std::string& text, int height, int max_width) { return render_text(text, height, max_width); };
};

// `random` varies its distance from the corner, so that no place of the screen is favoured.
void draw_caption(Image& picture, const CaptionDesc& desc, Random random);

// Two upright bars, at the top in the middle, where no caption goes.
void draw_pause_sign(Image& picture);

}  // namespace dc
