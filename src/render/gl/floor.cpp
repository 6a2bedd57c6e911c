#include "render/gl/floor.h"

#include <bit>

#include "base/colour.h"
#include "base/log.h"
#include "platform/gl_context.h"
#include "scene/stage.h"

namespace dc {
namespace {

constexpr float kContactDensity = 0.075F;  // texels for a length of 1, for each row of the canvas
constexpr float kUnfilteredStrip = 0.5F;

Pixel with_alpha(Pixel pixel, int alpha) {
    return (pixel & ~kBlack) | static_cast<Pixel>(alpha) << 24;
}

}  // namespace

GlFloor::GlFloor(Programs& programs, const GlLimits& limits)
    : programs_(programs),
      limits_(limits),
      rings_(sizeof(Ring), {{0, 4, offsetof(Ring, centre)}, {1, 1, offsetof(Ring, tilt)}}),
      walls_(VertexBuffer::Rate::instance, sizeof(LowWall),
             {{2, 3, offsetof(LowWall, low)}, {3, 3, offsetof(LowWall, high)}}) {}

void GlFloor::upload(const Floor& floor, Tier tier) {
    tiles_ = {};
    walls_.fill(floor.walls);
    if (!floor.tiled()) return;

    const Grid<std::uint8_t>& wetness = floor.mirror.wetness;
    std::vector<Pixel> cells(floor.tints.values.size());
    std::vector<Pixel> tints(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Pixel tint = root_texel(to_linear(floor.tints.values[i]), 1);
        const Cell cell = floor.paved() ? floor.cells.values[i] : Cell{};
        cells[i] = with_alpha(tint, cell.tile_y * kTileSetCells + cell.tile_x);
        tints[i] = with_alpha(tint, wetness.values.empty() ? 255 : wetness.values[i]);
    }
    cells_ = make_texture({.unit = Unit::cells, .size = floor.tints.size(), .texels = cells.data()});
    tints_ = make_texture({.unit = Unit::cell_tints,
                           .size = floor.tints.size(),
                           .texels = tints.data(),
                           .filter = Filter::mipmapped,
                           .repeat_x = true,
                           .repeat_y = true});
    TextureDesc tiles{.unit = Unit::tiles, .anisotropy = limits_.anisotropy_for(tier)};
    if (floor.paved()) tiles.last_level = std::countr_zero(unsigned{kTileTexels});
    tiles_ = {floor.tiles.texels, tiles, Unit::tile_heights, tier};
}

void GlFloor::prepare(const Frame& frame, Tier tier) {
    if (!stage_.changes_to(frame.stage) && tier == variant_.tier) return;
    const Floor& floor = frame.stage->floor;
    upload(floor, tier);
    present_ = floor.reach > 0;
    variant_ = {.tier = tier, .tiled = floor.tiled(), .paved = floor.paved(), .mirror = floor.mirrors()};
}

bool GlFloor::can_draw() {
    if (refused_) return false;
    try {
        programs_.use("floor.vert", "floor.frag", variant_);
    } catch (const DriverError& error) {
        refused_ = true;
        log_line(std::string("floor: software (") + error.what() + ")");
    }
    return !refused_;
}

void GlFloor::update(const Frame& frame, Uniforms& uniforms) {
    uniforms.strip_sharpness = limits_.anisotropy > 1 ? 1 : kUnfilteredStrip;
    rings_.records.fill(frame.rings, GL_STREAM_DRAW);
    variant_.rings = variant_.mirror && !frame.rings.empty();

    contact_.fill(frame, kContactDensity * static_cast<float>(frame.canvas.height));
    const int side = contact_.edge();
    contact_texture_.update({Unit::contact_map, {side, side}, kOneByte, contact_.texels(), Filter::linear});
    uniforms.contact_scale = contact_.density() / static_cast<float>(side);
    uniforms.contact_middle = (contact_.texel_at(vec2(0)).x + 0.5F) / static_cast<float>(side);

    variant_.floor_light = light_.fill(frame);
    if (!variant_.floor_light) return;
    const Grid<vec4>& colours = light_.colours();
    light_texels_.resize(colours.values.size());
    std::ranges::transform(colours.values, light_texels_.begin(),
                           [](vec3 colour) { return root_texel(colour, kFloorLightRange); });
    light_texture_.update({Unit::floor_light, colours.size(), kRawPixels, light_texels_.data(), Filter::linear});
    uniforms.floor_light_scale = 0.5F / light_.reach();
    uniforms.light_in_shadow_only = light_.in_shadow_only() ? 1 : 0;
}

void GlFloor::draw_square(const char* fragment, const Variant& variant) const {
    if (!present_ || refused_) return;
    programs_.use("floor.vert", fragment, variant);
    programs_.draw_strip(4);
}

void GlFloor::draw_rings() const {
    programs_.use("ring.vert", "ring.frag");
    rings_.draw(2 * kRingSegments + 2);
}

void GlFloor::draw() const {
    draw_square("floor.frag", variant_);
}

void GlFloor::draw_behind() const {
    Variant variant = variant_;
    variant.tier = Tier::low;
    variant.rings = false;
    variant.under = true;
    draw_square("floor.frag", variant);
}

void GlFloor::draw_paint() const {
    draw_square("painted_floor.frag", {.tier = variant_.tier});
}

void GlFloor::lay(const FloorLayer& layer) {
    const Size size = layer.image.size();
    layer_pixels_.update({Unit::floor_pixels, size, kRawPixels, layer.image.pixels.data()});
    layer_depths_.update({Unit::floor_depths, {1, size.height}, kOneFloat, layer.inverse_depth.data()});
    programs_.draw_screen("software_floor.frag");
}

void GlFloor::draw_low_walls() const {
    if (walls_.count() == 0) return;
    programs_.use("low_wall.vert", "low_wall.frag", {.tier = variant_.tier, .paved = true});
    box_.draw(walls_.count());
}

}  // namespace dc
