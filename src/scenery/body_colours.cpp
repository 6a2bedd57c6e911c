#include "scenery/body_colours.h"

#include "scene/material.h"

namespace dc {

void BodyColours::update(const Frame& frame) {
    const bool new_material = material_.changes_to(frame.material);
    const std::array textures{frame.texture, frame.next_texture ? frame.next_texture : frame.texture};
    for (std::size_t i = 0; i < textures.size(); ++i) {
        if (!textures_[i].changes_to(textures[i]) && !new_material) continue;
        colours_[i].clear();
        for (int piece = 0; piece < std::ssize(textures[i]->tints); ++piece)
            colours_[i].push_back(body_colour(frame.material->dye, textures[i]->exposed_tint(piece), piece));
    }
}

}  // namespace dc
