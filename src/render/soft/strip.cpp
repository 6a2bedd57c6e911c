#include "render/soft/strip.h"

#include <bit>

#include "base/assert.h"
#include "base/simd_vector.h"
#include "render/soft/kernels/fixed_point.h"

namespace dc::soft {
namespace {

// Cuboids rest a little sunk into the floor, and the picture's last row is as deep as the floor beneath it.
constexpr float kFloorSetback = 0.9995F;
// Runs of floor that are closer are drawn as one, and the faces between them over that.
constexpr int kFloorGap = 12;

}  // namespace

void Strip::draw(const Scene& scene, int column, Image& image) {
    const View& view = scene.view;
    const Stage& stage = *scene.frame.stage;
    const StageTextures& textures = *scene.setup.stage_textures;
    const Size size = view.lens.size;
    DC_ASSERT(image.size() == view.size());
    const int left = column * kTilePitch;
    // Where no floor is drawn, the hills go on beneath it.
    const float reach = view.floor != nullptr ? stage.floor.reach : 0;
    if (view.distance != nullptr) {
        hills_.draw(scene.kernels, view.lens, {}, reach, left);
        sky_.stretch(view.lens, left, view.distance->lens, view.distance->image);
    } else {
        hills_.draw(scene.kernels, view.lens, stage.hills, reach, left, view.detail.ring_step);
        hill_map_ = panorama_level(textures.hills, view.lens);
        sky_.sample(view.lens, left, panorama_level(textures.sky, view.lens), view.detail.sky_rows);
    }

    for (int top = 0; top < image.height; top += kTilePitch) {
        const Bounds area{left, top, std::min(left + kTile, size.width), std::min(top + kTile, size.height)};
        find_owners(scene, area);
        shade(scene, area);
        if (view.distance == nullptr) view.trees.draw(scene.kernels, area, tile_);
        view.walls.draw(scene.kernels, textures.floor, area, tile_);
        view.dust.draw(scene.kernels, area, tile_, dust_);
        view.particles.draw(scene.kernels, area, tile_);
        resolve(scene.kernels, area, image);
    }
}

void Strip::resolve(const Kernels& kernels, const Bounds& area, Image& image) const {
    constexpr int kRowsAhead = 6;  // the processor does not foresee rows that lie pages apart
    constexpr int kLinePixels = 16;
    const int width = area.right - area.left - 2 * kTileBorder;
    const int bottom = area.bottom - 2 * kTileBorder;
    for (int y = area.top; y < bottom; ++y) {
        const Pixel* later = image.row(std::min(y + kRowsAhead, bottom - 1)) + area.left;
        for (int x = 0; x < width; x += kLinePixels) simd::prefetch(later + x);
        simd::prefetch(later + width - 1);
        kernels.antialias_row(&tile_.colour[(y - area.top + kTileBorder) * kTileStride + kTileBorder], width,
                              image.row(y) + area.left);
    }
}

void Strip::find_owners(const Scene& scene, const Bounds& area) {
    const View& view = scene.view;
    for (int y = area.top; y < area.bottom; ++y) {
        const int at = (y - area.top) * kTileStride;
        scene.kernels.clear_row(
            hills_.skyline(), y, hills_.depths(y),
            scene.view.floor != nullptr ? stored_depth(scene.view.floor->inverse_depth(y) * kFloorSetback) : 0,
            &tile_.depth[at], &tile_.owner[at]);
    }
    // The rows below the image get the nearest depth, so that no face is drawn there.
    std::fill(&tile_.depth[(area.bottom - area.top) * kTileStride], &tile_.depth[kTile * kTileStride], INT32_MAX);

    faces_.clear();
    FaceRaster raster(scene.kernels, view.lens, area, tile_, faces_, view.detail.warp);
    for (const int index : view.solids.at(area.left / kTilePitch, area.top / kTilePitch)) {
        const Solid& solid = scene.setup.solid_list.solids()[index];
        raster.draw(solid, view.solids.bounds(index));
    }
}

// The backdrop is drawn from left to right, and before the faces, so what a run writes past its end does not stay.
int Strip::shade_row(const Scene& scene, const Bounds& area, int y, int span_count) {
    const int width = area.right - area.left;
    Word* owners = &tile_.owner[y * kTileStride];
    owners[width] = ~Word{0};
    std::array<std::uint64_t, kTile / 64> ends;
    scene.kernels.find_ends(owners, ends.data());

    int floor_from = 0;
    int floor_to = 0;
    const auto draw_floor = [&] {
        if (floor_from == floor_to) return;
        scene.view.floor->draw(area.top + y, area.left + floor_from, floor_to - floor_from,
                               &tile_.colour[y * kTileStride + floor_from]);
        floor_from = floor_to;
    };
    for (int x = 0, word = 0; x < width; ++word) {
        for (std::uint64_t bits = ends[word]; bits != 0 && x < width; bits &= bits - 1) {
            const int end = word * 64 + std::countr_zero(bits) + 1;
            Span span{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), static_cast<std::uint8_t>(end - x),
                      -1};
            if (owners[x] >= kFirstFaceOwner) {
                DC_ASSERT(owners[x] - kFirstFaceOwner < faces_.size() && span_count < kTile * kTile);
                SpanList& list = span_lists_[owners[x] - kFirstFaceOwner];
                span.next = static_cast<std::int16_t>(list.first);
                list = {span_count, list.pixels + span.length, std::max<int>(list.longest, span.length)};
                spans_[span_count++] = span;
            } else if (owners[x] == kFloorOwner) {
                if (x - floor_to > kFloorGap) draw_floor();
                if (floor_from == floor_to) floor_from = x;
                floor_to = end;
            } else {
                draw_floor();
                draw_backdrop(scene, area, owners[x], span);
            }
            x = end;
        }
    }
    draw_floor();
    return span_count;
}

void Strip::shade(const Scene& scene, const Bounds& area) {
    span_lists_.assign(faces_.size(), {-1, 0, 0});
    for (int y = 0, span_count = 0; y < area.bottom - area.top; ++y) span_count = shade_row(scene, area, y, span_count);
    for (std::size_t i = 0; i < faces_.size(); ++i) {
        if (span_lists_[i].pixels == 0) continue;
        scene.kernels.shade_face(tile_, spans_.data(), span_lists_[i], faces_[i].perspective,
                                 scene.face_setup.shading_for(faces_[i]), scene.setup.shadows.shadows());
    }
}

void Strip::draw_backdrop(const Scene& scene, const Bounds& area, Word owner, const Span& span) {
    const int y = area.top + span.y;
    Word* out = &tile_.colour[span.y * kTileStride + span.x];
    if (owner == kSkyOwner) {
        sky_.draw(scene.kernels, y, span.x, span.length, out);
    } else if (hill_map_ != nullptr) {
        scene.kernels.draw_hills(*hill_map_, hills_.places(y) + span.x, hills_.depths(y) + span.x, span.length, out);
    } else {
        std::fill_n(out, span.length, 0);
    }
}

}  // namespace dc::soft
