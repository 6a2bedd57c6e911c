#include "render/soft/backdrop/floor.h"

#include "base/assert.h"
#include "render/soft/kernels/fixed_point.h"
#include "render/soft/lighting/srgb.h"

namespace dc::soft {
namespace {

// A pixel's footprint, in texels, that one sample can stand for along its length.
constexpr float kOneTapLength = 1.3F;
// The ratio of its length to its width beyond which two samples blur too much.
constexpr float kTwoTapRatio = 5;
constexpr float kSharpening = 0.8F;
// Whether anything shades the floor is asked for runs of this many pixels.
constexpr int kShadeRun = 4 * kOverrun;
constexpr vec3 kUp(0, 1, 0);

struct Scanline {
    double depth;
    glm::dvec2 start{0};
    glm::dvec2 step{0};
};

// `y` must lie below the horizon.
Scanline scanline_at(const Lens& lens, double y) {
    const double depth = double{lens.eye.y} * lens.focal.y / (y - lens.axis.y);
    const glm::dvec2 step = glm::dvec2(lens.right.x, lens.right.z) * (depth / lens.focal.x);
    const glm::dvec2 ahead = glm::dvec2(lens.foot()) + glm::dvec2(lens.forward.x, lens.forward.z) * depth;
    return {depth, ahead + step * (0.5 - lens.axis.x), step};
}

Scan scan_of(glm::dvec2 start, glm::dvec2 step, double scale) {
    return {wrapped(start.x * scale), wrapped(start.y * scale), wrapped(step.x * scale), wrapped(step.y * scale)};
}

// The samples for a pixel. Only paving's joints need four, and water hardly shows its own colour. A floor that takes
// none has one colour.
int max_taps(const Floor& floor, const Detail& detail) {
    if (floor.paved()) return detail.floor_taps;
    if (!floor.mirrors()) return std::min(detail.floor_taps, 2);
    return detail.faint_effects ? 1 : 0;
}

// The inputs are the factors on sRGB levels in a shadow and in the sun. Only the share `shading` of them applies.
FloorShade shade_of(vec3 shaded, vec3 sunlit, float shading) {
    return {.unlit = unsigned_pair(vec2((1 - shading) * kLightUnit)),
            .ambient = colour_of(shaded * (2 * shading * kLightUnit)),
            .direct = colour_of((sunlit - shaded) * (2 * shading * kLightUnit))};
}

}  // namespace

float floor_level(const Floor& floor, float length) {
    return rough_log2(length * (kTileTexels / floor.cell_length));
}

float floor_edge(const Lens& lens, float reach, int column) {
    const vec2 ray = lens.ray(static_cast<float>(column) + 0.5F);
    const vec2 room = reach - lens.foot() * sign(ray);
    if (!(lens.eye.y > 0 && reach > 0 && room.x > 0 && room.y > 0)) return static_cast<float>(lens.size.height) + 1;
    const vec2 inverse_depths = abs(ray) / room;
    return std::max(lens.row_of(0, std::max(inverse_depths.x, inverse_depths.y)), lens.axis.y + 1);
}

void FloorScanlines::plan(const Sources& sources, const Lens& mirror_lens, const Image& mirror_image) {
    from_.emplace(sources);
    const Frame& frame = sources.frame;
    painted_ = frame.projection && frame.next_texture ? std::min(frame.floor_painted, 1.0F) : 0;
    if (painted_ > 0) projector_ = Lens(frame.projection->camera, frame.canvas);
    plan_rows();
    plan_light();
    mirror_.plan(frame, sources.lens, mirror_lens, mirror_image);
}

void FloorScanlines::plan_rows() {
    const Lens& lens = from_->lens;
    const Floor& floor = from_->frame.stage->floor;
    rows_.assign(lens.size.height, {});
    if (!(floor.reach > 0)) return;
    const float farthest = 1.5F * floor.reach + length(lens.foot());
    const double scale = floor_scale(floor);
    const glm::dvec2 drift = glm::dvec2(floor.drift) * double{from_->frame.time};
    const int limit = max_taps(floor, from_->detail);
    for (int index = 0; index < lens.size.height; ++index) {
        const double y = index + 0.5;
        if (!(y - lens.axis.y > 0.5)) continue;
        const Scanline line = scanline_at(lens, y);
        if (!(line.depth >= kNearDepth && line.depth <= farthest)) continue;
        const auto depth = static_cast<float>(line.depth);
        Row& row = rows_[index] = {1 / depth, vec2(line.start), vec2(line.step), scan_of(line.start, line.step, scale)};

        const float width = depth / lens.focal.x;
        const float along = depth * depth / (lens.eye.y * lens.focal.y);
        const bool crisp = along < kOneTapLength * floor.cell_length / kTileTexels;
        row.taps.count = std::min(crisp ? 1 : along < kTwoTapRatio * width ? 2 : 4, limit);
        const auto count = static_cast<float>(std::max(row.taps.count, 1));
        const float level = floor_level(floor, std::max(width, along / count * kSharpening));
        for (int tap = 0; tap < row.taps.count; ++tap) {
            const float share = (static_cast<float>(tap) + 0.5F) / count;
            const Scanline part = scanline_at(lens, y + share - 0.5);
            row.taps.scans[tap] = scan_of(part.start - drift, part.step, scale);
            row.taps.levels[tap] = floor_within(level + share, 0, kTileTexelBits);
        }
        row.tilts = scan_of(line.start - drift, line.step, scale);
        row.tilt_level = round_within(floor_level(floor, std::max(width, along * kSharpening)), 1, kTileTexelBits);
    }
}

void FloorScanlines::plan_light() {
    const Frame& frame = from_->frame;
    const Light& light = frame.stage->light;
    local_ = {};
    if (!frame.stage->floor.tiled() && !(painted_ > 0)) return;

    contact_.fill(frame, from_->lens.canvas_height * from_->detail.contact_density);
    contact_coverage_.reset(contact_.edge());
    for (const Rect& patch : contact_.patches())
        contact_coverage_.add({patch.x, patch.y, patch.right(), patch.bottom()});

    shade_ = shade_of(encoded(light.on(kUp, 0) / light.on(kUp)), vec3(1), 1);
    paint_shade_ = shade_of(encoded(picture_light(light, light.on(kUp, 0), 1)),
                            encoded(picture_light(light, light.on(kUp), 1)), std::min(frame.presence, 1.0F));

    if (!lamps_.fill(frame)) return;
    const Grid<vec4>& colours = lamps_.colours();
    const vec3 per_light = 1.0F / light.on(kUp);
    vec3 peak(0);
    for (const vec4& colour : colours.values) peak = max(peak, vec3(colour));
    const float range = std::min(brightest(encoded(peak * per_light)), 65535.0F / kLocalLightUnit);
    if (!(range > 0)) return;
    if (local_map_.size() != colours.size()) local_map_ = Image(colours.size());
    std::ranges::transform(colours.values, local_map_.pixels.begin(),
                           [&](vec3 colour) { return word_of(encoded(colour * per_light) * (255 / range)); });
    local_ = {unsigned_pair(vec2(range * kLocalLightUnit)), lamps_.in_shadow_only()};
}

void FloorScanlines::shade(const FloorShade& constants, bool everywhere, LocalLight local, const Row& row, int first,
                           int count, FloorPixels& pixels) const {
    const ShadowMap& shadows = from_->shadows;
    FloorShade maps = constants;
    maps.shadows = shadows.shadows();
    maps.contact = contact_.texels();
    maps.contact_edge = contact_.edge();

    const vec2 from = row.start + row.step * static_cast<float>(first);
    vec2 shadow = shadows.texel_of({from.x, 0, from.y});
    vec2 contact = contact_.texel_at(from);
    const vec2 shadow_step = shadows.texel_offset({row.step.x, 0, row.step.y});
    const vec2 contact_step = row.step * contact_.density();
    for (int done = 0; done < count; done += kShadeRun) {
        const int run = std::min(kShadeRun, count - done);
        const vec2 shadow_end = shadow + shadow_step * static_cast<float>(run);
        const vec2 contact_end = contact + contact_step * static_cast<float>(run);
        const bool shadowed = shadows.coverage().reaches(shadow, shadow_end);
        const bool touched = contact_coverage_.reaches(contact, contact_end);
        if (shadowed || touched || everywhere || (local.gain != 0 && !local.in_shadow_only)) {
            const Scan shadow_scan = scan_of(shadow, shadow_step, 65536);
            const Scan contact_scan = scan_of(contact, contact_step, 65536);
            from_->kernels.shade_floor(maps, shadowed ? &shadow_scan : nullptr, touched ? &contact_scan : nullptr,
                                       local, done, done + run, pixels);
        }
        shadow = shadow_end;
        contact = contact_end;
    }
}

void FloorScanlines::draw_surface(int y, int first, int count, FloorPixels& pixels) const {
    const Kernels& kernels = from_->kernels;
    const StageTextures& textures = from_->stage;
    const Row& row = rows_[y];
    const bool tiled = textures.floor.cells != nullptr;
    if (tiled) {
        if (row.taps.count > 0) {
            kernels.sample_floor(textures.floor, row.taps, first, count, pixels);
        } else {
            kernels.sample_floor(textures.floor, {.count = 1, .levels = {kTileTexelBits}}, 0, 1, pixels);
            for (Word* channel : {pixels.rb, pixels.g}) std::fill_n(channel, count + kOverrun, Word{channel[0]});
        }
        if (!textures.floor_tints.empty())
            kernels.tint_floor(texture_of(textures.floor_tints), row.cells, first, count, pixels);

        const vec2 from = row.start + row.step * static_cast<float>(first);
        const vec2 to = from + row.step * static_cast<float>(count);
        const bool lit = local_.gain != 0 && all(lessThan(max(min(from, to), -max(from, to)), vec2(lamps_.reach())));
        if (lit) {
            const float density = static_cast<float>(local_map_.width) / (2 * lamps_.reach());
            const Scan scan = scan_of((from + lamps_.reach()) * density - 0.5F, row.step * density, 65536);
            kernels.sample_local_light(texture_of(local_map_), scan, count, pixels);
        }
        shade(shade_, false, lit ? local_ : LocalLight{}, row, first, count, pixels);
    } else {
        std::fill_n(pixels.rb, count + kOverrun, 0);
        std::fill_n(pixels.g, count + kOverrun, 0);
    }
    if (!mirror_.shows()) return;
    const bool patchy = !textures.floor_tints.empty();
    constexpr Word kDry = 512;
    bool wet = !patchy;
    for (int i = 0; i < count + kOverrun - 1 && !wet; i += kOverrun) wet = pixels.share[std::min(i, count - 1)] > kDry;
    if (!wet) return;
    const bool wavy = textures.floor.tilt_gain != 0;
    if (wavy) kernels.sample_floor_relief(textures.floor, row.tilts, row.tilt_level, first, count, pixels);
    mirror_.draw(kernels, {y, first, count, row.start, row.step, wavy, !patchy}, pixels);
}

bool FloorScanlines::draw_paint(const Row& row, int first, int count, FloorPixels& pixels) const {
    const Lens& lens = from_->lens;
    const vec2 from = row.start + row.step * static_cast<float>(first);
    const vec3 origin = projector_.point({from.x, 0, from.y});
    const vec3 step = projector_.offset({row.step.x, 0, row.step.y});
    // The level is the same all along a row: that of the pixel on the lens axis.
    const float depth = 1 / row.inverse_depth;
    const vec3 middle = projector_.point(vec3(lens.eye.x, 0, lens.eye.z) + lens.forward * depth);
    const vec3 to_next_row = projector_.offset(lens.forward * (depth * depth / (lens.eye.y * lens.focal.y)));
    const Mipmap& picture = from_->wall.pictures[1].levels;
    from_->kernels.project_on_floor(project_texture(picture, {origin, step, vec3(0)}, {middle, step, to_next_row}),
                                    round_within(painted_ * 65535, 0, 65535), count, pixels);
    shade(paint_shade_, true, {}, row, first, count, pixels);
    return pixels.share[0] == 65535 && pixels.share[count - 1] == 65535;
}

void FloorScanlines::draw(int y, int first, int count, Word* out) const {
    DC_ASSERT(count > 0 && count <= kTile && rows_[y].inverse_depth > 0);
    FloorPixels paint;
    if (painted_ > 0 && draw_paint(rows_[y], first, count, paint)) {
        from_->kernels.pack_floor(paint, count, out);
        return;
    }
    FloorPixels pixels;
    draw_surface(y, first, count, pixels);
    if (painted_ > 0) from_->kernels.cover_floor(paint, count, pixels);
    from_->kernels.pack_floor(pixels, count, out);
}

}  // namespace dc::soft
