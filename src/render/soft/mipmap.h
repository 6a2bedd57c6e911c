// An image and its halves, quarters and so on.
#pragma once

#include <vector>

#include "base/image.h"
#include "base/math.h"
#include "render/soft/kernels/kernels.h"

namespace dc::soft {

inline Texture texture_of(const Image& image) {
    return {image.pixels.data(), image.width, image.height};
}

class Mipmap {
public:
    Mipmap() = default;
    // The image is not copied, and must outlive this. Alpha is filtered like a colour.
    Mipmap(const Image& image, int levels);
    Mipmap(Mipmap&&) = default;
    Mipmap& operator=(Mipmap&&) = default;

    int levels() const { return static_cast<int>(textures_.size()); }
    // A texel covers 2^level of the image's each way.
    const Texture& at(int level) const { return textures_[level]; }
    // The sharpest level that does not shimmer where a pixel spans that many texels of the image.
    int level_for(float texels) const;

private:
    std::vector<Image> images_;
    std::vector<Texture> textures_;
};

// A plane as a projector sees it: the point (a, b) lies at origin + a * per_a + b * per_b, as Lens::point() gives it.
struct ProjectedPlane {
    vec3 origin{0};
    vec3 per_a{0};
    vec3 per_b{0};
};

// The projector has a pixel for each of the image's. `pixel` chooses the level: its a and b count drawn pixels.
ProjectedTexture project_texture(const Mipmap& image, const ProjectedPlane& plane, const ProjectedPlane& pixel);

// Each pixel is the mean of four. An odd last row or column counts twice, and the result is at least 2 x 2.
Image halved(const Image& image);

// Within 0.09 of log2, without its cost.
float rough_log2(float value);

}  // namespace dc::soft
