#include "render/soft/frame_setup.h"

#include <array>
#include <functional>

#include "render/soft/kernels/fixed_point.h"
#include "scene/picture_mapping.h"

namespace dc::soft {
namespace {

constexpr float kMinShadowDensity = 90;
constexpr float kMirrorMargin = 0.02F;  // in canvas heights: what ripples may read beyond the view
// Of the canvas, in the pixels of the mirror's and the distance's image: a preview keeps its shapes.
constexpr float kMinMirrorHeight = 160;
constexpr float kMinDistanceHeight = 200;

Size drawn_size(Rect view, float resolution) {
    if (view.width < 2 || view.height < 2) return view.size();
    const auto scaled = [&](int length) { return round_within(static_cast<float>(length) * resolution, 2, length); };
    return {scaled(view.width), scaled(view.height)};
}

Lens scaled_lens(Lens lens, float scale) {
    lens.focal *= scale;
    lens.canvas_height *= scale;
    return lens;
}

// The height goes in steps, so that the image is not made anew in every frame.
Size image_size(vec2 extent) {
    return {static_cast<int>(extent.x) + 1, (static_cast<int>(extent.y) | 15) + 1};
}

// The lens for the small image of sky and hills. It takes in the rows down to where the floor begins.
Lens distance_lens(const Lens& lens, float scale, float reach) {
    constexpr float kMargin = kTileBorder + 2;
    // The floor is convex, so its far edge is lowest at a side.
    const float lowest = std::max(floor_edge(lens, reach, 0), floor_edge(lens, reach, lens.size.width));
    Lens smaller = scaled_lens(lens, scale);
    smaller.axis = lens.axis * scale + kMargin;
    smaller.size =
        image_size(vec2(lens.size.width, floor_within(lowest + 1, 0, lens.size.height)) * scale + 2 * kMargin);
    return smaller;
}

// The floor's mirror image is what an eye as far below it sees, upside down about the horizon's row. Only the part
// that the rows below the horizon need is taken in, and the size is empty if there are none.
Lens mirrored_lens(const Lens& lens, float scale) {
    const auto height = static_cast<float>(lens.size.height);
    if (!(lens.axis.y < height && lens.eye.y > 0)) return {};
    scale = std::min(std::max(scale, kMinMirrorHeight / lens.canvas_height), 1.0F);
    Lens mirrored = scaled_lens(lens, scale);
    mirrored.eye.y = -lens.eye.y;
    const float margin = std::ceil(kMirrorMargin * mirrored.canvas_height) + 2 * kTileBorder;
    mirrored.axis = vec2(lens.axis.x, height - lens.axis.y) * scale + margin;
    mirrored.size = image_size(vec2(lens.size.width, height - std::max(lens.axis.y, 0.0F)) * scale + 2 * margin);
    return mirrored;
}

}  // namespace

void FrameSetup::load(const Frame& frame) {
    if (frame.stage && (!stage_textures || stage_textures->stage != frame.stage)) {
        stage_textures.reset();
        stage_textures = std::make_unique<StageTextures>(frame.stage);
    }
    if (frame.material) wall_textures.load(frame);
    if (frame.cut) solid_list.load(frame.cut);
}

void FrameSetup::aim_views(const Frame& frame, const Quality& quality, Scope scope) {
    const bool everything = scope == Scope::everything;
    const Stage& stage = *frame.stage;
    drawn = drawn_size(frame.view, quality.resolution);
    main.lens = Lens(frame, drawn, everything ? kTileBorder : 0);
    main.detail = distance.detail = detail_of(quality.tier);
    // Paint, and a structure that is seen from home, must line up with the picture that they are about to become.
    if ((frame.projection && frame.presence < 1) || shows_passing_picture(frame)) main.detail.warp = 0;
    main.floor = &floor;
    mirror.detail = mirrored_detail(main.detail);
    mirror.lens = stage.floor.mirrors() ? mirrored_lens(main.lens, main.detail.mirror_scale) : Lens{};
    const bool distant = everything && !stage.hills.heights.values.empty() && main.detail.distance_scale < 1 &&
                         main.lens.canvas_height * main.detail.distance_scale >= kMinDistanceHeight;
    distance.lens = distant ? distance_lens(main.lens, main.detail.distance_scale, stage.floor.reach) : Lens{};
    main.distance = distant ? &distance : nullptr;
    for (View* view : {&mirror, &distance}) {
        if (view->image.size() != view->size()) view->image = Image(view->size());
    }
}

void FrameSetup::prepare(const Frame& frame, const Quality& quality, Scope scope, const Kernels& kernels,
                         ThreadPool& pool) {
    const bool everything = scope == Scope::everything;
    const Stage& stage = *frame.stage;
    load(frame);
    aim_views(frame, quality, scope);
    solid_list.fill(frame);
    const std::span<const Solid> solids = solid_list.solids();

    const auto plan_trees = [&](View& view) { view.trees.plan(view.lens, stage, view.detail.smallest_tree); };
    const auto plan_near = [&](View& view) {
        view.solids.plan(view.lens, solids);
        view.walls.plan(view.lens, stage);
        view.particles.plan(view.lens, frame, view.detail.fine_particles);
    };
    const float shadow_density = std::max(main.lens.canvas_height * main.detail.shadow_density, kMinShadowDensity);
    const std::array<std::function<void()>, 6> steps{
        [&] {
            floor.plan({frame, main.lens, main.detail, kernels, *stage_textures, wall_textures, shadows}, mirror.lens,
                       mirror.image);
        },
        [&] {
            if (everything) plan_near(main);
        },
        [&] {
            if (!everything) return;
            plan_trees(distance.needed() ? distance : main);
            main.dust.plan(main.lens, frame, stage_textures->puff);
        },
        [&] {
            if (!mirror.needed()) return;
            plan_trees(mirror);
            plan_near(mirror);
        },
        [&] { shadows.plan(stage, solids, shadow_density); },
        [&] {
            if (everything || mirror.needed()) occlusion.fill(frame);
        }};
    pool.run(static_cast<int>(steps.size()), [&](int step, int) { steps[step](); });
    pool.run(shadows.tile_count(), [&](int tile, int) { shadows.draw_tile(tile, kernels); });
}

}  // namespace dc::soft
