// The floor of scene/floor.h: tiles with parallax, if it has any, and what it mirrors, if it does.
#include "floor.glsl"
#include "parallax.glsl"
#include "tiles.glsl"

uniform sampler2D tile_heights;
uniform sampler2D mirror_image;
uniform sampler2D ring_tilts;  // away from the eye, and towards it

// A pixel covers a long strip of floor, which may cross tiles that lie apart in the set: it is read in parts.
const int kStripParts = TIER == HIGH ? 3 : TIER == MEDIUM && WATER == 0 ? 2 : 1;

const float kGrainRepeats = 4.3;

// The highest tier follows the ray from cell to cell. The others stay in the part of the tile set where it began.
bool follows_cells = TIER == HIGH;
vec2 tile_shift = vec2(0.0);

float relief_height(vec2 at, float level) {
    vec2 point = follows_cells ? tile_point(at, cell_at(at)) : at / kTileSetCells + tile_shift;
    return textureLod(tile_heights, point, level).r;
}

void main() {
    vec3 ray = ray_through(gl_FragCoord.xy);
    vec3 world = floor_point(ray);
    vec3 to_eye = -normalize(ray);
    vec3 levels = vec3(0.0);
    vec2 tilt = vec2(0.0);
    float wet = 1.0;

#if TILED
    vec2 at = world.xz / cell_length;
    vec2 dx = dFdx(at);
    vec2 dy = dFdy(at);
    float strip = length(dy);
    float level = log2(strip * kTileTexels) - 0.5;
    vec4 cell = cell_at(at);
    tile_shift = tile_point(at, cell) - at / kTileSetCells;

    // Where a joint is only a pixel or two wide, the lip that hides it would crawl, so the relief lies flat there.
    float depth = floor_depth / cell_length;
    vec2 travel = relief_travel(to_eye.xzy) * (depth * saturate(1.5 - 0.3 * kTileTexels * strip));
#if !WATER
    at = find_relief(at, travel, kFloorFace, length(travel) * to_eye.y / length(dx), level);
#endif

    vec4 relief = vec4(0.0);
    vec2 part = dy / float(kStripParts);
    for (int i = 0; i < kStripParts; ++i) {
        vec2 place = at + part * (float(i) - 0.5 * float(kStripParts - 1));
        if (TIER != LOW) cell = cell_at(place);
        vec2 point = TIER == LOW ? place / kTileSetCells + tile_shift : tile_point(place, cell);
        relief += textureGrad(tiles, point, dx / kTileSetCells, part * (strip_sharpness / kTileSetCells));
    }
    relief /= float(kStripParts);
#if TIER != LOW && !PAVED && !WATER
    // Near the camera the tile set is enlarged, so it serves again, much smaller, as the grain.
    relief.a += texture(tiles, at * (kGrainRepeats / kTileSetCells)).a - 128.0 / 255.0;
#endif
    tilt = tile_tilt(relief);

    vec4 tint = tint_at(at, cell, strip);
    // The ray towards the sun is short, so in every tier it stays in the tile where it starts.
    if (follows_cells) tile_shift = tile_point(at, cell_at(at)) - at / kTileSetCells;
    follows_cells = false;
    float unshaded = MIRROR != 0 ? 1.0 : relief_sunlight(at, relief.b, relief_travel(to_sun.xzy) * depth, level);
    vec3 falling = floor_lighting(world, normalize(vec3(tilt.x, 1.0, tilt.y)), unshaded);
    levels = to_srgb(tint.rgb * (relief.a * (255.0 / 128.0)) * falling);
    wet = tint.a;
#if PAVED
    // Joints drain, and a puddle smooths what it covers.
    wet *= saturate(relief.b / kDrainedHeight - 1.0);
    tilt *= kPuddleTilt - tint.a;
#endif
#endif

#if MIRROR
    vec2 on_screen = gl_FragCoord.xy / target_size;
    vec2 slope = vec2(dot(tilt, ahead.yx * vec2(-1.0, 1.0)), dot(tilt, ahead));
#if RINGS
    vec2 rings = textureLod(ring_tilts, on_screen, 0.0).rg;
    slope.y += (rings.r - rings.g) * kRingRange;
#endif
    vec3 image = textureLod(mirror_image, on_screen + slope * wave_shift, 0.0).rgb;
    float mirrored = fresnel(floor_reflectance, to_eye.y - slope.y) * floor_polish * wet;
#if RINGS
    // A ring's far side mirrors more of the bright horizon.
    image *= 1.0 + kWaveShine * slope.y;
#endif
    levels = sqrt(mix(levels * levels, image * image, mirrored));
#endif
    pixel = vec4(levels, UNDER != 0 ? 1.0 : 0.0);
}
