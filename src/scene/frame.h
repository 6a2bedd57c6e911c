// One moment of the show as plain data. Renderers know nothing else.
//
// Lengths are in wall heights. The floor is y = 0, and hides whatever is below it. The whole wall has its picture in
// the plane z = 0, facing +z, from x = -aspect / 2 to aspect / 2 and from y = 0 to 1, with its cuboids behind that
// plane. Colours are linear.
//
// What lasts longer than a frame is shared and never changes, so a renderer may keep what it derives from it for as
// long as the pointer stays the same.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/image.h"
#include "base/math.h"
#include "scene/camera.h"
#include "scene/light.h"

namespace dc {

struct Material;
struct Stage;

// The faces of a box as bits, in the order -x, +x, -y, +y, -z, +z of its own axes.
using FaceBits = std::uint8_t;

constexpr FaceBits face_bit(int axis, bool positive) {
    return static_cast<FaceBits>(1U << (2 * axis + (positive ? 1 : 0)));
}

inline constexpr FaceBits kFrontFace = face_bit(2, true);

// One block of the standing structure.
struct Piece {
    Rect pixels;   // the part of the canvas that gives it its tint, never empty. In a flat cut, exactly its picture
    vec3 half{0};  // half its width, height and depth
    Pose home;     // where it stands while the structure is whole
    FaceBits pictured = kFrontFace;  // the faces that carry the picture. The others show the material
    bool fixed = false;              // it is part of the ground, such as a step, and never moves
};

// The pieces of a structure, and how the picture lies on them: a point of a pictured face has the colour that `camera`
// would see in the picture if the piece were at home.
struct Cut {
    std::vector<Piece> pieces;
    float edge = 0;  // the height of a cuboid that is not cut to fit: the scale for bevels and relief
    Camera camera;   // the home camera, from which the whole structure is the picture
    // The wall's special case, which needs no camera: each pictured face is a front face, and shows Piece::pixels.
    bool flat = true;
};

// In a cut that is not flat, the home camera also sees slivers of faces that are not pictured, and faces at so low an
// angle that their picture would be a streak from anywhere else. So every face that looks towards the home camera
// shows this share of the picture, which is gone by the time that the camera has left home.
constexpr float passing_picture(float presence) {
    return ease(0.5F, 0.1F, presence);
}

// A picture on the wall.
struct WallTexture {
    std::shared_ptr<const Image> picture;  // the size of the canvas
    std::vector<vec3> tints;               // the mean colour of each piece
    float exposure = 1;  // raises a dark picture's tints, so that its light and dark parts still differ in the rubble

    // What dyes the piece's material.
    vec3 exposed_tint(int piece) const {
        const vec3 tint = tints[piece] * exposure;
        return tint / std::max({tint.r, tint.g, tint.b, 1.0F});
    }
};

// A box within a piece, in which the whole piece runs from -1 to 1 on each axis. A face that lies inside the piece is
// a broken one: it has no picture, and shows the material's fresh colour. Picture and relief stay where they were on
// the piece, so a split changes no pixel by itself.
struct Part {
    vec3 low{-1};
    vec3 high{1};

    bool operator==(const Part&) const = default;
    vec3 half(const Piece& piece) const { return (high - low) * piece.half / 2.0F; }
    // In the piece's own axes, from its centre.
    vec3 centre(const Piece& piece) const { return (high + low) * piece.half / 2.0F; }
};

struct Cuboid {
    Pose pose;  // of the part's centre
    // 0: a seamless part of the wall or of a slab, with no bevel and a flat picture. 1: a block of its own.
    // The blocks of a ruin lie in between. Bevels shrink with Frame::presence too.
    float loose = 0;
    // 0: it shows Frame::texture. 1: Frame::next_texture. In between, a blend, for the picture and the tint alike.
    float renewed = 0;
    // How far a dark crack has opened along the left, right, bottom and top edge of the picture face: 0 to 255.
    std::array<std::uint8_t, 4> cracks{};
    float heat = 1;     // the share of Material::emission that is left
    float painted = 0;  // how much of Frame::projection covers its faces
    Part part;
    int piece = 0;  // that it is, or is a part of
    int body = 0;   // its id in the simulation and in events

    bool operator==(const Cuboid&) const = default;
};

// A thing of dark iron: a ball, or a bar such as a chain's link.
struct Prop {
    enum class Form { ball, bar };

    Form form = Form::ball;
    Pose pose;
    vec3 half{0};  // a ball's radius is half.x

    bool operator==(const Prop&) const = default;
};

// A soft, uneven cloud of dust, mist, smoke or fire that always faces the camera. It hides Stage::puff_shape * opacity
// of what is behind it. It shows the shape over a square two radii wide, and thins out over the last radius before what
// is behind it. Its billows go from shaded() to sunlit() as there is less of it on the way to the sun.
struct Puff {
    vec3 centre{0};
    float radius = 0;
    float opacity = 0;  // at its centre
    float variant = 0;  // the full turns by which its shape is turned
    vec3 colour{0.6F};
    vec3 glow{0};  // the light of its own, in its brightest billows

    static constexpr vec3 kDimGlow{0.3F, 0.09F, 0.04F};  // what is left of that between them
    // `flash` is Flash::on() at its centre.
    vec3 shaded(const Light& light, vec3 flash) const {
        return colour * (0.16F * light.sun + 0.8F * light.sky + flash) + glow * kDimGlow;
    }
    vec3 sunlit(const Light& light, vec3 flash) const {
        return colour * (0.85F * light.sun + 1.2F * light.sky + flash) + glow;
    }
    bool operator==(const Puff&) const = default;
};

inline constexpr int kMaxPuffs = 256;

// A soft dot, drawn out from `centre` to centre + streak: a spark, a drop, a flake, a grain of sand. One thinner than
// a pixel is widened and weakened. It takes no light and casts no shadow; solids hide it.
struct Particle {
    vec3 centre{0};
    float radius = 0;
    vec3 streak{0};
    float opacity = 0;  // how much of what is behind it it hides, at its middle: 0 for a spark, which only adds
    vec3 levels{0};     // what it adds there, as sRGB from 0 to 1
    bool fine = false;  // the cheaper tiers leave it out

    bool operator==(const Particle&) const = default;
};

inline constexpr int kMaxParticles = 8192;

// Waves that spread on water. At the distance d from the centre, the surface tilts outwards by tilt_at(d).
struct Ring {
    vec2 centre{0};  // x and z
    float radius = 0;
    float width = 0;  // of the band of waves, to each side of the radius
    float tilt = 0;

    bool operator==(const Ring&) const = default;

    static constexpr float kPhase = 7;  // radians over the width
    float tilt_at(float distance) const {
        const float across = (distance - radius) / width;
        return tilt * square(std::max(1 - square(across), 0.0F)) * std::sin(kPhase * across);
    }
};

inline constexpr int kMaxRings = 96;

// A hollow in snow or sand. It is drawn like the darkness under a cuboid of this half size, but fainter.
struct Dent {
    vec2 centre{0};  // x and z
    float size = 0;
    float depth = 0;  // 0 to 1

    bool operator==(const Dent&) const = default;
};

inline constexpr int kMaxDents = 3000;

// The light of an explosion. It casts no shadows.
struct Flash {
    vec3 centre{0};
    float radius = 1;  // at which half of it is left
    vec3 colour{0};    // 0 while there is none

    bool operator==(const Flash&) const = default;

    // What it adds to Light::on().
    vec3 on(vec3 point, vec3 normal) const {
        const vec3 offset = (centre - point) / radius;
        const float spread = 1 + dot(offset, offset);
        return colour * ((0.5F + 0.5F * dot(normal, offset) / std::sqrt(spread)) / spread);
    }
};

// Depth of field. A point at `depth` is blurred over the radius blur * |1 - distance / depth|, at most `blur`.
struct Focus {
    float distance = 1;
    float blur = 0;  // in canvas heights, up to kMaxBlur

    bool operator==(const Focus&) const = default;
};

inline constexpr float kMaxBlur = 0.006F;

// Paint that shows the next picture from one point of view. A point of a cuboid has the colour of
// Frame::next_texture at camera.project() of where that point will rest, so the paint moves with the cuboid. Outside
// the canvas there is no paint. Paint is lit by picture_light(), as on a stage that is no screen: with everything
// painted, seen from `camera`, and a presence near 0, the frame is the next picture.
struct Projection {
    Camera camera;
    std::vector<Pose> rest_poses;  // one for each of Frame::cuboids
};

struct Frame {
    Size canvas;  // the pixels that the whole wall has
    Rect view;    // the part of the canvas to draw: all of it, unless the wall spans monitors
    Camera camera;

    // Eases in light, shadow, relief, glow and blur on the picture. At 0 the wall is whole: the frame is
    // texture->picture to the pixel. Just above 0, the difference from that cannot be seen.
    float presence = 0;
    std::shared_ptr<const WallTexture> texture;

    // In a whole frame the rest may be empty. What is set there is what the next moving frame will need.
    std::shared_ptr<const WallTexture> next_texture;  // null until the ending needs it
    std::shared_ptr<const Stage> stage;
    std::shared_ptr<const Material> material;
    std::shared_ptr<const Cut> cut;
    std::vector<Cuboid> cuboids;  // in the order of their ids: the pieces, then the parts and chips that broke off
    std::vector<Prop> props;
    std::vector<Puff> dust;           // in no order; at most kMaxPuffs
    std::vector<Particle> particles;  // likewise, kMaxParticles
    std::vector<Ring> rings;          // likewise, kMaxRings
    std::vector<Dent> dents;          // likewise, kMaxDents
    Flash flash;
    Focus focus;
    std::shared_ptr<const Projection> projection;  // with next_texture, or null
    float floor_painted = 0;                       // how much of the projection covers the floor
    float time = 0;                                // seconds since the hold, for what drifts on the stage
    // Multiplies the sRGB levels of a moving frame, last of all. A whole frame's picture is dimmed already.
    float brightness = 1;

    bool whole() const { return presence <= 0; }
    vec3 half_of(const Cuboid& cuboid) const { return cuboid.part.half(cut->pieces[cuboid.piece]); }
};

}  // namespace dc
