#include "render/soft/solids/face_setup.h"

#include "base/simd_vector.h"
#include "render/soft/kernels/fixed_point.h"
#include "render/soft/lighting/srgb.h"
#include "scene/cracks.h"
#include "scene/glass.h"
#include "scene/picture_mapping.h"
#include "scene/shading.h"

namespace dc::soft {
namespace {

constexpr vec3 kWallNormal(0, 0, 1);
constexpr float kBarBevel = 0.8F;  // the share of a bar's half thickness that is rounded
constexpr float kFaintWear = 0.35F;
constexpr float kPictureSharpness = 0.62F;
constexpr float kOneLevelSharpness = 0.72F;
constexpr int kMaxPrefetched = 64;  // texels each way
constexpr float kFineLevels = 255 * 256;

// Pairs for u and v. A mark names the side to which u or v changes most quickly.
FaceEdges edges_of(const Face& face) {
    std::array<Word, 2> scales{};
    std::array<int, 2> high{};
    for (int i = 0; i < 2; ++i) {
        const vec2 change = face.per_pixel[i];
        const bool upright = std::abs(change.x) > std::abs(change.y);
        const float steepest = upright ? change.x : change.y;
        scales[i] = round_within(32.0F * (1 << 12) / kFaceUnit / std::abs(steepest), 1, 32767);
        high[i] = upright ? (steepest > 0 ? kEdgeRight : kEdgeLeft) : (steepest > 0 ? kEdgeBelow : kEdgeAbove);
    }
    const Word sides = pair_of(high[0], high[1]);
    return {scales[0], scales[1], sides ^ pair_of(kEdgeLeft ^ kEdgeRight, kEdgeLeft ^ kEdgeRight), sides};
}

// Over `width` of a face's half lengths from each edge, the normal bends out to `tilt`.
void bend_edges(vec2 width, vec2 tilt, FaceRelief& relief) {
    const vec2 units = clamp(width * float{kFaceUnit}, 1.0F, kFaceUnit - 1.0F);
    relief.bevel_width = unsigned_pair(2.0F * units);
    relief.bevel_gain = unsigned_pair(tilt * (kTiltUnit * 32768.0F) / units);
}

// A face in its box's own axes.
struct LocalFace {
    vec3 normal{0};
    vec3 centre{0};
    vec3 across{0};  // of length 1
    vec3 up{0};

    explicit LocalFace(const Face& face) {
        const int axis = face.side / 2;
        normal[axis] = face.side % 2 == 1 ? 1 : -1;
        centre = normal * face.solid->half;
        across[across_axis(axis)] = 1;
        up[up_axis(axis)] = 1;
    }
};

// The picture is far larger than the cache, and a small face reads a few bytes from each of many rows.
DC_INLINE void prefetch_texels(const Texture& texture, const Bounds& part) {
    constexpr int kLineTexels = 16;
    if (part.right - part.left > kMaxPrefetched || part.bottom - part.top > kMaxPrefetched) return;
    for (int y = part.top; y < part.bottom; ++y) {
        const Word* row = texture.texels + std::ptrdiff_t{y} * texture.width;
        for (int x = part.left; x < part.right; x += kLineTexels) simd::prefetch(row + x);
        simd::prefetch(row + part.right);
    }
}

// Where a face lies in the picture, in pixels: at its centre, and from there to u = 1 and to v = 1.
struct PicturePatch {
    vec2 centre{0};
    vec2 across{0};
    vec2 up{0};
    vec2 recession{0};  // as FaceAlbedo has it, but for a place from -1 to 1
};

PicturePatch flat_patch(Rect pixels, const Part& part) {
    const vec2 quarter = vec2(pixels.width, pixels.height) / 4.0F;
    const vec2 half = vec2(part.high - part.low) * quarter;
    return {vec2(pixels.x, pixels.y) + (2.0F + vec2(part.high + part.low) * vec2(1, -1)) * quarter,
            {half.x, 0},
            {0, -half.y}};
}

// A face as a lens would see it if its box had that pose.
ProjectedPlane face_seen(const Lens& lens, const Pose& pose, const Face& face, vec2 half) {
    const LocalFace local(face);
    const mat3 axes = mat3_cast(pose.rotation);
    return {lens.point(pose.position + axes * local.centre), lens.offset(axes * local.across * half.x),
            lens.offset(axes * local.up * half.y)};
}

PicturePatch projected_patch(const ProjectedPlane& plane) {
    const float nearness = 1 / std::max(plane.origin.z, kNearDepth);
    const vec2 centre = vec2(plane.origin) * nearness;
    const auto step = [&](vec3 along) { return (vec2(along) - centre * along.z) * nearness; };
    return {centre, step(plane.per_a), step(plane.per_b), vec2(plane.per_a.z, plane.per_b.z) * nearness};
}

void add_layer(const Mipmap& levels, int level, const PicturePatch& patch, float weight, FaceAlbedo& albedo) {
    if (weight < 1.0F / 512) return;
    const Texture& texture = levels.at(level);
    const float shrink = 1 / static_cast<float>(1 << level);
    const vec2 half = abs(patch.across) + abs(patch.up);
    prefetch_texels(texture, bounds_of((patch.centre - half) * shrink - 1.0F, (patch.centre + half) * shrink - 1.0F,
                                       {0, 0, texture.width - 1, texture.height}));
    const float scale = 256 * shrink;
    const int share = floor_within(weight * 65535, 0, 65535);
    albedo.layers[albedo.layer_count++] = {
        texture, gradient_of(patch.centre.x * scale - 128, vec2(patch.across.x, patch.up.x) * scale),
        gradient_of(patch.centre.y * scale - 128, vec2(patch.across.y, patch.up.y) * scale), pair_of(share, share)};
}

}  // namespace

FaceSetup::FaceSetup(const Sources& sources)
    : from_(sources),
      light_(sources.frame.stage->light),
      iron_{.gloss = kIronGloss, .sharpness = kIronSharpness, .reflectance = kIronReflectance, .polish = 1},
      edge_(sources.frame.cut->edge),
      presence_(std::min(sources.frame.presence, 1.0F)),
      picture_shading_(presence_ * (1 - sources.frame.stage->screen)),
      per_wall_light_(per_picture_light(light_)),
      picture_direct_((encoded(picture_light(light_, light_.on(kWallNormal), 1)) -
                       encoded(picture_light(light_, light_.on(kWallNormal, 0), 1))) /
                      sun_response(dot(kWallNormal, light_.to_sun))),
      passing_(shows_passing_picture(sources.frame) ? passing_picture(presence_) : 0),
      home_(sources.frame.cut->camera, sources.frame.canvas) {
    if (sources.frame.projection) projector_ = Lens(sources.frame.projection->camera, sources.frame.canvas);
}

FaceShading FaceSetup::shading_for(const Face& face) const {
    const bool iron = face.solid->cuboid < 0;
    const vec2 half(length(face.across), length(face.up));
    const float distance = length(from_.lens.eye - face.centre);
    Surface surface{face,
                    iron ? iron_ : *from_.frame.material,
                    half,
                    face.across / half.x,
                    face.up / half.y,
                    {length(face.per_pixel[0]), length(face.per_pixel[1])},
                    (from_.lens.eye - face.centre) / distance,
                    distance};
    FaceShading shading{.edges = edges_of(face)};
    if (iron) {
        set_iron(surface, shading);
    } else {
        set_cuboid(surface, shading);
    }
    set_shadow(surface, shading.shadow);
    surface.open = set_occlusion(surface, shading.light);
    set_light(surface, shading.light);
    set_shine(surface, shading);
    return shading;
}

void FaceSetup::set_iron(Surface& surface, FaceShading& shading) const {
    const Solid& solid = *surface.face.solid;
    shading.albedo.colour = colour_of(levels_of(surface.body) * kFineLevels);
    if (solid.round) {
        bend_edges(vec2(1), surface.half / solid.half.x, shading.relief);
    } else {
        const float thinnest = std::min({solid.half.x, solid.half.y, solid.half.z});
        surface.bevel_slope = set_bevel(surface, kBarBevel * thinnest, 1, shading.relief);
    }
}

void FaceSetup::set_cuboid(Surface& surface, FaceShading& shading) const {
    const Face& face = surface.face;
    const Material& material = surface.material;
    const Cuboid& cuboid = from_.frame.cuboids[face.solid->cuboid];
    const int piece = face.solid->piece;
    const Cut& cut = *from_.frame.cut;
    const bool broken = !face.is_among(unbroken_faces(cuboid.part));
    const bool pictured = face.is_among(face.solid->pictured);
    const bool passing = passing_ > 0 && face.is_among(passing_faces(cut, cut.pieces[piece], cuboid.part));
    const float painted = set_paint(surface, shading.albedo);

    surface.body = from_.wall.bodies.of(piece, cuboid.renewed);
    if (broken) surface.body = mix(surface.body, material.dye.bare, material.fresh_share);
    surface.loose = std::clamp(cuboid.loose, 0.0F, 1.0F);
    // A standing wall is never shaded coarsely, since the steps from face to face would show.
    surface.small = (surface.loose >= 1 || !from_.detail.bumps) &&
                    square(from_.detail.small_face / 2) * surface.per_pixel.x * surface.per_pixel.y > 1;
    surface.picture = pictured ? 1 : passing ? glm::mix(passing_, 1.0F, painted) : painted;
    surface.painted = painted;
    const float plain = 1 - surface.picture;
    surface.emission = material.emission * cuboid.heat;
    surface.transparency = material.transparency * cleared(surface.loose);
    surface.clear = surface.transparency * plain;
    float shown = surface.picture - painted;
    if (pictured && surface.transparency > 0) {
        const float clearness = surface.transparency * presence_ * (1 - kScreenOpacity * from_.frame.stage->screen);
        vec3 tint = from_.frame.texture->tints[piece];
        if (from_.frame.next_texture) tint = mix(tint, from_.frame.next_texture->tints[piece], cuboid.renewed);
        surface.body = stained_body(levels_of(tint));
        surface.clear = clearness * shown;
        shown *= encoded(1 - clearness);
    }
    if (pictured || passing) set_picture(surface, shown, shading.albedo);
    if (!pictured) {
        shading.albedo.colour = colour_of(levels_of(surface.body * (1 - surface.transparency)) * (plain * kFineLevels));
    }

    const bool standing = cut.flat && pictured && cuboid.loose <= 0 && cuboid.pose.rotation == Pose{}.rotation;
    // Paint or a structure that has all but become the picture must not be blurred along the edges beneath it.
    constexpr float kFlatPresence = 0.15F;
    if (painted >= 1 && presence_ < kFlatPresence) shading.edges.reach = 0;
    if (!cut.flat)
        shading.edges.reach = static_cast<Word>(static_cast<float>(shading.edges.reach) *
                                                ramp(kFlatPresence / 4, kFlatPresence, presence_));
    if (standing) shading.edges.seamless = kSeamless;
    if (!from_.detail.bumps) return;

    FaceRelief& relief = shading.relief;
    if (pictured && cuboid.cracks != std::array<std::uint8_t, 4>{}) set_cracks(surface, 1 - painted, shading.cracks);
    const float on_picture = from_.detail.picture_relief ? kPictureRelief * surface.loose * presence_ : 0;
    const float roughness = plain + (surface.picture - painted) * on_picture;
    if (roughness > 0 || shading.cracks.any) set_relief(surface, roughness, relief);
    const float strength = surface.loose * presence_;
    if (!(strength > 0)) return;
    surface.bevel_slope = set_bevel(surface, material.bevel.width * edge_, strength, relief);
    if (const float wear = material.bevel.wear * plain; wear > (from_.detail.faint_effects ? 0 : kFaintWear)) {
        relief.worn = colour_of(levels_of(worn_colour(surface.body)) * kFineLevels);
        relief.max_wear = 65535 * std::min(wear, 1.0F);
        relief.wear = relief.max_wear / square(material.bevel.tilt * kTiltUnit);
    }
}

float FaceSetup::set_paint(const Surface& surface, FaceAlbedo& albedo) const {
    const Frame& frame = from_.frame;
    const Face& face = surface.face;
    const float painted = std::min(frame.cuboids[face.solid->cuboid].painted, 1.0F);
    if (!(painted > 0 && frame.projection && frame.next_texture)) return 0;

    const ProjectedPlane seen =
        face_seen(projector_, frame.projection->rest_poses[face.solid->cuboid], face, surface.half);
    const vec3 centre = seen.origin;
    const vec3 across = seen.per_a;
    const vec3 up = seen.per_b;
    if (!(centre.z > kNearDepth)) return 0;
    // A face that reaches into the canvas is painted all over, and the paint fades over the faces beyond those.
    const vec2 middle = vec2(frame.canvas.width, frame.canvas.height) / 2.0F;
    const vec2 outside = abs(vec2(centre) / centre.z - middle) - middle;
    const float radius = 1.5F * length(surface.half) * projector_.focal.y / centre.z;
    const float share = painted * ramp(radius + 2 * kPaintMargin * middle.y, radius, std::max(outside.x, outside.y));
    if (!(share > 0)) return 0;

    const auto per_pixel = [&](int i) { return across * face.per_pixel[0][i] + up * face.per_pixel[1][i]; };
    albedo.paint =
        project_texture(from_.wall.pictures[1].levels, {centre, across / float{kFaceUnit}, up / float{kFaceUnit}},
                        {centre, per_pixel(0), per_pixel(1)});
    albedo.paint_weight = unsigned_pair(vec2(std::floor(share * 65535)));
    return share;
}

void FaceSetup::set_picture(const Surface& surface, float share, FaceAlbedo& albedo) const {
    const Frame& frame = from_.frame;
    const Cuboid& cuboid = frame.cuboids[surface.face.solid->cuboid];
    const Face& face = surface.face;
    const Piece& piece = frame.cut->pieces[face.solid->piece];
    const PicturePatch patch = frame.cut->flat
                                   ? flat_patch(piece.pixels, cuboid.part)
                                   : projected_patch(face_seen(home_, home_of(piece, cuboid.part), face, surface.half));
    // Perspective within the face is left out where it would move no texel by more than Detail::warp.
    if (dot(abs(patch.recession), vec2(1)) > from_.detail.warp * std::min(surface.per_pixel.x, surface.per_pixel.y)) {
        albedo.recession[0] = patch.recession.x / kFaceUnit;
        albedo.recession[1] = patch.recession.y / kFaceUnit;
    }

    const auto texels_a_pixel = [&](int i) { return length(face.per_pixel * vec2(patch.across[i], patch.up[i])); };
    const vec2 footprint = vec2(texels_a_pixel(0), texels_a_pixel(1)) *
                           (from_.detail.picture_blend ? kPictureSharpness : kOneLevelSharpness);
    const auto deepest = static_cast<float>(from_.wall.pictures[0].levels.levels() - 1);
    const float detail = std::min(deepest, std::max(0.0F, rough_log2(std::max(footprint.x, footprint.y))));
    const int level = floor_within(detail, 0, static_cast<int>(deepest) - 1);
    float coarser = ramp(0.1F, 0.4F, detail - static_cast<float>(level));
    if (!from_.detail.picture_blend) coarser = coarser < 0.5F ? 0 : 1;
    const float renewed = frame.next_texture ? std::clamp(cuboid.renewed, 0.0F, 1.0F) : 0;
    for (int i = 0; i < 2; ++i) {
        const float weight = share * (i == 0 ? 1 - renewed : renewed);
        add_layer(from_.wall.pictures[i].levels, level, patch, weight * (1 - coarser), albedo);
        add_layer(from_.wall.pictures[i].levels, level + 1, patch, weight * coarser, albedo);
    }
}

void FaceSetup::set_relief(const Surface& surface, float roughness, FaceRelief& relief) const {
    const std::vector<Image>& levels = from_.wall.relief;
    if (levels.empty()) return;
    const Face& face = surface.face;
    const Material& material = surface.material;
    const FaceMapping& mapping = material.mappings[face.side / 2];
    const auto mapped = [&](vec3 along) { return vec2(dot(mapping.u, along), dot(mapping.v, along)); };
    const LocalFace local(face);
    const vec2 across = mapped(local.across);
    const vec2 up = mapped(local.up);

    const float per_length = 1 / relief_length(edge_);
    const vec2 footprint = surface.per_pixel * surface.half * vec2(length(across), length(up)) *
                           (per_length * static_cast<float>(levels[0].width - 1));
    const int level =
        round_within(rough_log2(std::max(footprint.x, footprint.y)), 0, static_cast<int>(levels.size()) - 1);
    const Image& map = levels[level];
    const auto whole = static_cast<float>(map.width - 1) * 256;

    const int piece = face.solid->piece;
    const vec3 in_piece = from_.frame.cuboids[face.solid->cuboid].part.centre(from_.frame.cut->pieces[piece]);
    const vec2 place = mapped(in_piece + local.centre) * per_length + relief_offset(piece);
    // On a picture the relief is too faint for its texels to show, unless they are large.
    relief.nearest = (surface.small || surface.picture >= 1) && std::max(footprint.x, footprint.y) > 0.5F;
    const vec2 centre = (place + dot(local.normal, material.face_shift)) * whole - (relief.nearest ? 0.0F : 128.0F);
    const vec2 half = surface.half * (per_length * whole);
    relief.map = {texture_of(map), gradient_of(centre.x, vec2(across.x, up.x) * half),
                  gradient_of(centre.y, vec2(across.y, up.y) * half),
                  static_cast<Word>(round_within(roughness * 65535, 1, 65535))};
    const float gain = material.relief.tilt_step * material.steepness * roughness * kTiltUnit * 256;
    relief.to_u = signed_pair(across * gain);
    relief.to_v = signed_pair(up * gain);
}

float FaceSetup::set_bevel(const Surface& surface, float width, float strength, FaceRelief& relief) const {
    const vec2 share = width / surface.half;
    const vec2 drawn = min(max(share, kNarrowestBevel * surface.per_pixel), 1.0F);
    const vec2 tilt = surface.material.bevel.tilt * strength * min(share / drawn, 1.0F);
    bend_edges(drawn, tilt, relief);
    const vec2 slope = tilt * surface.per_pixel / drawn;
    return std::max(slope.x, slope.y);
}

void FaceSetup::set_cracks(const Surface& surface, float strength, FaceCracks& cracks) const {
    const Frame& frame = from_.frame;
    const Cuboid& cuboid = frame.cuboids[surface.face.solid->cuboid];
    const vec2 low = vec2(cuboid.cracks[0], cuboid.cracks[2]) / 255.0F;
    const vec2 high = vec2(cuboid.cracks[1], cuboid.cracks[3]) / 255.0F;
    const vec2 units_an_edge = edge_ / surface.half * float{kFaceUnit};
    const vec2 units_a_pixel = surface.per_pixel * float{kFaceUnit};
    strength *= std::min(kCrackEasing * presence_, 1.0F);
    cracks.any = true;

    // Darkness sets in over a pixel, half of which lies outside the crack. A crack thinner than that is fainter.
    const auto widths = [&](vec2 open) {
        const vec2 width = open * kCrackWidth * units_an_edge;
        return unsigned_pair(2.0F * min(width + min(width, units_a_pixel / 2.0F), float{kFaceUnit}));
    };
    cracks.widths_low = widths(low);
    cracks.widths_high = widths(high);
    cracks.gain = signed_pair(65535.0F / units_a_pixel);
    cracks.darkness = round_within(65535 * (1 - encoded(kCrackShade)) * strength, 0, 65535);

    const vec2 centre = flat_patch(frame.cut->pieces[surface.face.solid->piece].pixels, cuboid.part).centre;
    const vec2 on_wall = centre * vec2(1, -1) / (static_cast<float>(frame.canvas.height) * edge_);
    for (int i = 0; i < 2; ++i) {
        cracks.waves[i] = gradient_of(65536 * glm::fract(dot(kCrackWaves[i], on_wall)),
                                      kCrackWaves[i] * surface.half * (65536 / edge_));
        cracks.heights[i] = signed_pair(vec2(16384 * kCrackWander * (i == 0 ? 1 : kSecondCrackWave)));
    }
    cracks.rise = signed_pair(vec2(kCrackWanderRise * kFaceUnit));

    const vec2 lip_width = min(kCrackLipWidth * units_an_edge, float{kFaceUnit});
    const vec2 lip = vec2(light_.to_sun) * (strength / kGamma * 0x1p23F) / lip_width;
    cracks.lip_width = signed_pair(lip_width);
    cracks.lips_low = signed_pair(-low * lip);
    cracks.lips_high = signed_pair(high * lip);
}

}  // namespace dc::soft
