#include "render/soft/soft_renderer.h"

#include <array>

#include "render/soft/effects/bloom.h"
#include "render/soft/kernels/fixed_point.h"
#include "render/soft/strip.h"
#include "render/soft/upscaler.h"

namespace dc {
namespace {

constexpr int kBandRows = 16;         // in one job
constexpr float kFaintBloom = 0.08F;  // of white, in the middle of a white area: it is lost in daylight

void resize(Image& image, Size size) {
    if (image.size() != size) image = Image(size);
}

// The middle strips usually hold the most, so they go first and the threads end together.
int from_middle(int index, int count) {
    return count / 2 + (index % 2 == 0 ? index / 2 : -(index + 1) / 2);
}

}  // namespace

struct SoftRenderer::State {
    const soft::Kernels& kernels;
    ThreadPool pool;
    soft::FrameSetup setup;
    std::vector<std::unique_ptr<soft::Strip>> strips;  // one for each thread that has drawn any
    Image reduced;                                     // what is drawn, if that is smaller than the view
    soft::BloomPass bloom;
    soft::Upscaler upscaler;
    std::array<std::shared_ptr<Image>, 2> images;  // a window keeps one to repaint from while the other is drawn
    std::shared_ptr<const Image> drawn;

    explicit State(const SoftDesc& desc)
        : kernels(desc.simd == Simd::avx2 ? soft::avx2::kernels() : soft::sse2::kernels()),
          pool(desc.threads),
          strips(pool.threads()) {}

    // Sets the frame up, and draws the views that the main one reads.
    void begin(const Frame& frame, const Quality& quality, soft::FrameSetup::Scope scope) {
        setup.prepare(frame, quality, scope, kernels, pool);
        for (soft::View* view : {&setup.mirror, &setup.distance}) {
            if (view->needed()) draw_view(frame, *view, view->image);
        }
    }

    void draw_view(const Frame& frame, const soft::View& view, Image& image) {
        const soft::FaceSetup faces({frame, view.lens, view.detail, *setup.stage_textures, setup.wall_textures,
                                     setup.shadows, setup.occlusion});
        const soft::Strip::Scene scene{frame, setup, view, kernels, faces};
        const int columns = (image.width + soft::kTilePitch - 1) / soft::kTilePitch;
        pool.run(columns, [&](int index, int thread) {
            std::unique_ptr<soft::Strip>& strip = strips[thread];
            if (!strip) strip = std::make_unique<soft::Strip>();
            strip->draw(scene, from_middle(index, columns), image);
        });
    }

    template <typename Work>
    void for_each_row(int rows, const Work& work) {
        pool.run((rows + kBandRows - 1) / kBandRows, [&](int band, int) {
            for (int y = band * kBandRows; y < std::min((band + 1) * kBandRows, rows); ++y) work(y);
        });
    }

    void dim(float brightness, Image& image) {
        if (!(brightness < 1)) return;
        const int share = soft::round_within(brightness * 65536, 0, 65535);
        for_each_row(image.height, [&](int y) { kernels.dim_row(share, image.width, image.row(y)); });
    }
};

SoftRenderer::SoftRenderer(const SoftDesc& desc) : state_(std::make_unique<State>(desc)) {}

SoftRenderer::~SoftRenderer() = default;

bool SoftRenderer::prepare(const Frame& held, const Quality& /*quality*/) {
    state_->setup.load(held);
    return true;
}

void SoftRenderer::draw(const Frame& frame, const Quality& quality) {
    if (frame.whole() && frame.view.size() == frame.texture->picture->size()) {
        state_->drawn = frame.texture->picture;
        return;
    }
    auto& [image, other] = state_->images;
    std::swap(image, other);
    if (image.use_count() != 1) image = std::make_shared<Image>();
    draw(frame, quality, *image);
    state_->drawn = image;
}

std::shared_ptr<const Image> SoftRenderer::image() {
    return state_->drawn;
}

void SoftRenderer::draw(const Frame& frame, const Quality& quality, Image& target) {
    resize(target, frame.view.size());
    if (target.empty()) return;
    if (frame.whole()) {
        paste(target, *frame.texture->picture, -frame.view.x, -frame.view.y);
        return;
    }

    State& state = *state_;
    const soft::FrameSetup& setup = state.setup;
    state.begin(frame, quality, soft::FrameSetup::Scope::everything);
    const bool reduced = setup.drawn != target.size();
    resize(state.reduced, reduced ? setup.drawn : Size{});
    Image& drawn = reduced ? state.reduced : target;
    state.draw_view(frame, setup.main, drawn);

    Bloom bloom = bloom_with(*frame.material, frame.stage->bloom);
    if (!setup.main.detail.faint_effects && bloom.strength * (1 - bloom.threshold) < kFaintBloom) bloom.strength = 0;
    bloom.strength *= std::min(frame.presence, 1.0F);
    state.bloom.apply(state.kernels, state.pool, bloom, kBloomRadius * setup.main.lens.canvas_height, drawn);
    if (reduced) state.upscaler.upscale(state.kernels, state.pool, frame, drawn, target);
    state.dim(frame.brightness, target);
}

void SoftRenderer::draw_floor(const Frame& frame, const Quality& quality, FloorLayer& target) {
    State& state = *state_;
    state.begin(frame, quality, soft::FrameSetup::Scope::floor);
    const soft::FloorScanlines& floor = state.setup.floor;
    const Size size = state.setup.drawn;
    resize(target.image, size);
    target.inverse_depth.resize(size.height);

    state.for_each_row(size.height, [&](int y) {
        std::array<Pixel, soft::kTile> run;
        target.inverse_depth[y] = floor.inverse_depth(y);
        for (int x = 0; x < size.width && floor.inverse_depth(y) > 0; x += soft::kTile) {
            const int count = std::min(soft::kTile, size.width - x);
            floor.draw(y, x, count, run.data());
            std::transform(run.begin(), run.begin() + count, target.image.row(y) + x,
                           [](Pixel pixel) { return pixel | kBlack; });
        }
    });
}

}  // namespace dc
