// The files of shaders/, which are compiled into the program, and their variants.
#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "scene/quality.h"

namespace dc {

enum class Faces { plain, picture, passing, all };
enum class FaceWear { none, loose, cracked };

// What a shader is compiled for. Each field is a macro of the same name in capitals.
struct Variant {
    Tier tier = Tier::low;
    Faces faces = Faces::plain;
    FaceWear wear = FaceWear::none;
    bool renewing = false;   // two pictures blend
    bool projected = false;  // the picture lies on the faces in perspective
    bool polished = false;
    bool emissive = false;
    bool see_through = false;
    bool tiled = false;
    bool paved = false;
    bool mirror = false;
    bool rings = false;
    bool floor_light = false;
    bool under = false;  // it is blended under what is there, so its alpha is 1
    bool from_sun = false;
    bool down = false;
    bool focus = false;

    auto operator<=>(const Variant&) const = default;
};

// Numbers that C++ and the shaders agree on, beyond those of scene/.
inline constexpr float kEnvironmentRange = 4;  // the light that a texel of 1 stands for
inline constexpr float kFloorLightRange = 4;
inline constexpr float kRingRange = 0.5F;  // the tilt that a texel of 1 stands for
inline constexpr int kRingSegments = 20;
inline constexpr int kBackdropSegments = 96;

// What the driver gets: the version, the variant's macros, the constants and uniforms that C++ shares with it,
// scene.glsl, and the file itself with each `#include "name"` line replaced by that file, once.
std::string shader_source(std::string_view name, const Variant& variant);

}  // namespace dc
