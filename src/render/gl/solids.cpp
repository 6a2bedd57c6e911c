#include "render/gl/solids.h"

#include <algorithm>

#include "base/colour.h"
#include "scene/material.h"
#include "scenery/generators/bake.h"

namespace dc {
namespace {

static_assert(offsetof(quat, w) == 3 * sizeof(float), "the shaders take a prop's rotation as x, y, z, w");
static_assert(sizeof(Prop::Form) == sizeof(GLint));

constexpr float kMinRoundedPixels =
    20;                             // on smaller cuboids round edges would not show, and cost ten times the triangles
constexpr float kMinPolish = 0.2F;  // below it, the lowest tier mirrors nothing

// The shapes in make_face_mesh(), in its order.
constexpr IndexRange kOutline{0, 18};
constexpr IndexRange kNearFaces{18, 18};
constexpr IndexRange kPictureFace{36, 6};
constexpr IndexRange kRoundedFaces{42, 180};
constexpr IndexRange kRoundedPictureFace{192, 30};

Mesh make_face_mesh() {
    struct Vertex {
        vec4 vertex{0};
        float ring = 0;
    };
    // The corner that is nearest to the sun, and the six round it.
    std::vector<Vertex> vertices{{{1, 1, 1, 0}},   {{1, 1, -1, 0}}, {{1, -1, -1, 0}}, {{1, -1, 1, 0}},
                                 {{-1, -1, 1, 0}}, {{-1, 1, 1, 0}}, {{-1, 1, -1, 0}}};
    std::vector<std::uint16_t> indices{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 1};

    const auto add_corners = [&](int axis, int side, float ring) {
        for (const vec2& corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
            vertices.push_back({vec4(corner, axis, side), ring});
        }
        return static_cast<int>(vertices.size()) - 4;
    };
    const auto add_quad = [&](int a, int b, int c, int d) {
        for (const int index : {a, b, c, a, c, d}) indices.push_back(static_cast<std::uint16_t>(index));
    };
    const auto add_face = [&](int axis, int side, float ring) {
        const int first = add_corners(axis, side, ring);
        add_quad(first, first + 1, first + 2, first + 3);
        return first;
    };
    for (int axis = 0; axis < 3; ++axis) add_face(axis, 0, 0);
    add_face(2, 1, 0);
    for (int face = 0; face < 6; ++face) {
        const int flat = add_face(face / 2, face % 2 * 2 - 1, 1);
        const int rim = add_corners(face / 2, face % 2 * 2 - 1, -1);
        for (int i = 0; i < 4; ++i) add_quad(rim + i, rim + (i + 1) % 4, flat + (i + 1) % 4, flat + i);
    }
    return {vertices, {{0, 4, offsetof(Vertex, vertex)}, {1, 1, offsetof(Vertex, ring)}}, indices};
}

// Averages runs of pixels, by as little as brings each side within `limit`.
Image shrunk_within(const Image& image, int limit) {
    Image result({std::min(image.width, limit), std::min(image.height, limit)});
    const auto first = [](int index, int from, int to) { return static_cast<int>(std::int64_t{index} * from / to); };
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            vec4 sum(0);
            for (int j = first(y, image.height, result.height); j < first(y + 1, image.height, result.height); ++j) {
                for (int i = first(x, image.width, result.width); i < first(x + 1, image.width, result.width); ++i) {
                    sum += vec4(to_linear(image.at(i, j)), 1);
                }
            }
            result.at(x, y) = bake_pixel(vec3(sum) / sum.w);
        }
    }
    return result;
}

}  // namespace

GlSolids::GlSolids(Programs& programs, const GlLimits& limits)
    : programs_(programs),
      limits_(limits),
      faces_(make_face_mesh()),
      cuboids_(VertexBuffer::Rate::instance, sizeof(CuboidInstance),
               {{2, 4, offsetof(CuboidInstance, position_loose)},
                {3, 4, offsetof(CuboidInstance, rotation)},
                {4, 4, offsetof(CuboidInstance, half_renewed)},
                {5, 4, offsetof(CuboidInstance, picture_map)},
                {6, 4, offsetof(CuboidInstance, body_heat)},
                {7, 4, offsetof(CuboidInstance, centre_painted)},
                {8, 2, offsetof(CuboidInstance, relief_offset)},
                {9, 4, offsetof(CuboidInstance, cracks), GL_UNSIGNED_BYTE},
                {10, 4, offsetof(CuboidInstance, broken), GL_UNSIGNED_BYTE},
                {11, 3, offsetof(CuboidInstance, home_position)},
                {12, 3, offsetof(CuboidInstance, rest_position)},
                {13, 4, offsetof(CuboidInstance, rest_rotation)}}),
      props_(VertexBuffer::Rate::instance, sizeof(Prop),
             {{1, 1, offsetof(Prop, form), GL_INT},
              {2, 3, offsetof(Prop, pose.position)},
              {3, 4, offsetof(Prop, pose.rotation)},
              {4, 3, offsetof(Prop, half)}}) {}

void GlSolids::prepare(const Frame& frame, Tier tier) {
    const Material& material = *frame.material;
    if (material_.changes_to(frame.material) || tier != variant_.tier) {
        relief_ = {};
        relief_ = {material.relief.texels,
                   {.unit = Unit::relief_map, .anisotropy = limits_.anisotropy_for(tier)},
                   Unit::relief_heights,
                   tier};
    }
    variant_ = {.tier = tier,
                .polished = material.polish > (tier == Tier::low ? kMinPolish : 0),
                .emissive = material.emission > 0,
                .see_through = material.transparency > 0};

    instances_.load(frame.cut);

    const std::shared_ptr<const Image>& picture = frame.texture->picture;
    if (next_picture_.image.is(picture)) std::swap(picture_, next_picture_);
    update_picture(picture_, picture);
    const bool alone = !frame.next_texture || frame.next_texture->picture == picture;
    if (!alone) update_picture(next_picture_, frame.next_texture->picture);
    bind_texture(Unit::picture, picture_.texture);
    bind_texture(Unit::next_picture, alone ? picture_.texture : next_picture_.texture);
}

void GlSolids::update_picture(Picture& picture, const std::shared_ptr<const Image>& image) const {
    if (!picture.image.changes_to(image)) return;
    picture.texture = {};
    const bool too_large = std::max(image->width, image->height) > limits_.texture_size;
    const Image smaller = too_large ? shrunk_within(*image, limits_.texture_size) : Image();
    const Image& source = too_large ? smaller : *image;
    picture.texture = make_texture({.unit = Unit::picture,
                                    .size = source.size(),
                                    .texels = source.pixels.data(),
                                    .filter = Filter::mipmapped,
                                    .anisotropy = limits_.anisotropy});
}

void GlSolids::update(const Frame& frame, Uniforms& uniforms) {
    const float edge_pixels = frame.cut->edge * static_cast<float>(frame.canvas.height);
    rounded_ = variant_.tier == Tier::high && edge_pixels >= kMinRoundedPixels;
    projected_ = !frame.cut->flat;
    instances_.update(frame, rounded_);
    cuboids_.fill(instances_.records(), GL_STREAM_DRAW);
    props_.fill(frame.props, GL_STREAM_DRAW);
    update_occlusion(frame);
    uniforms.occlusion_cell = occlusion_.cell_length();
}

void GlSolids::update_occlusion(const Frame& frame) {
    occlusion_.fill(frame);
    const glm::ivec3 extent = occlusion_.extent();
    bind_texture(Unit::occlusion_grid, occlusion_texture_, GL_TEXTURE_3D);
    if (std::exchange(occlusion_extent_, extent) != extent) {
        glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, extent.x, extent.y, extent.z, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    }
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, extent.y);  // only 3D textures read it
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, extent.x, occlusion_.changed_rows(), extent.z, GL_RED, GL_UNSIGNED_BYTE,
                    occlusion_.cells().data());
}

void GlSolids::draw_cuboids(const char* vertex, const char* fragment, const Variant& variant, InstanceRange instances,
                            IndexRange shape) const {
    if (instances.count == 0) return;
    programs_.use(vertex, fragment, variant);
    faces_.bind();
    cuboids_.start_at(instances.first);
    faces_.draw(instances.count, shape);
}

void GlSolids::draw_props(const char* fragment, const Variant& variant) const {
    if (props_.count() == 0) return;
    programs_.use("prop.vert", fragment, variant);
    ball_.draw(props_.count());
}

void GlSolids::draw_shadows() const {
    draw_cuboids("cuboid_shadow.vert", "depth.frag", {}, instances_.exposed(), kOutline);
    draw_props("depth.frag", {.from_sun = true});
}

void GlSolids::draw() const {
    draw_props("prop.frag", {.tier = variant_.tier});
    // Rubble lies before the wall, and the wall's pictures hide the faces between its cuboids.
    for (const FaceWear wear : {FaceWear::loose, FaceWear::cracked, FaceWear::none}) {
        const bool worn = wear != FaceWear::none;
        const Variant variant{.tier = variant_.tier,
                              .faces = Faces::picture,
                              .wear = wear,
                              .renewing = instances_.renewing(),
                              .projected = projected_,
                              .polished = worn && variant_.polished,
                              .emissive = worn && variant_.emissive,
                              .see_through = worn && variant_.see_through};
        draw_cuboids("cuboid.vert", "picture_face.frag", variant, instances_.pictures(wear),
                     rounded_ && worn ? kRoundedPictureFace : kPictureFace);
    }
    draw_cuboids("cuboid.vert", "plain_face.frag", variant_, instances_.plain(), rounded_ ? kRoundedFaces : kNearFaces);
}

void GlSolids::draw_mirrored() const {
    draw_props("prop.frag", {});
    draw_cuboids("simple_cuboid.vert", "simple_cuboid.frag", {.renewing = instances_.renewing()}, instances_.exposed(),
                 kNearFaces);
}

void GlSolids::draw_behind() const {
    draw_cuboids("simple_cuboid.vert", "simple_cuboid.frag", {.renewing = instances_.renewing(), .see_through = true},
                 instances_.in_view(), kNearFaces);
}

void GlSolids::draw_passing_picture() const {
    const Variant variant{
        .tier = variant_.tier, .faces = Faces::passing, .renewing = instances_.renewing(), .projected = true};
    draw_cuboids("cuboid.vert", "picture_face.frag", variant, instances_.plain(),
                 rounded_ ? kRoundedFaces : kNearFaces);
}

void GlSolids::draw_paint() const {
    if (!instances_.painted()) return;
    draw_cuboids("cuboid.vert", "painted_face.frag", {.tier = variant_.tier, .faces = Faces::all}, instances_.in_view(),
                 rounded_ ? kRoundedFaces : kNearFaces);
}

}  // namespace dc
