#include "pictures/shape.h"
#include "render/soft/soft_renderer.h"
#include "show/show.h"
#include "simulated_cycle.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kFigureCanvas{320, 180};

// A ring, and a dot that floats in it.
Picture ring_logo() {
    Image shape(kFigureCanvas);
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            const float radius = length(vec2(x - 159.5F, y - 89.5F));
            const float inside = std::max(std::min(85 - radius, radius - 55), 25 - radius);
            const auto level = static_cast<int>(255 * ramp(-0.5F, 0.5F, inside));
            shape.at(x, y) = rgb(level, level, level);
        }
    }
    return {.image = std::make_shared<const Image>(kFigureCanvas, rgb(240, 20, 20)),
            .shape = std::make_shared<const Image>(shape),
            .is_logo = true};
}

ShowDesc figure_desc(const std::vector<Picture>& pictures) {
    return {.settings = {.size = 100, .patterns = {"blast"}, .structures = {"wall"}, .stages = {"void"}, .hold = 1},
            .seed = 1,
            .canvas = kFigureCanvas,
            .pictures = feed_from([=](int number) { return pictures[number % pictures.size()]; }, 0)};
}

Image drawn_figure(const Frame& frame) {
    Image image;
    SoftRenderer({}).draw(frame, {}, image);
    return image;
}

}  // namespace

TEST_CASE("a standing logo has its own outline to within a pixel or two, however large its cubes") {
    const Picture logo = ring_logo();
    Show show(figure_desc({logo}));
    Frame frame = show.frame(0);
    CHECK(show.still_until(0) == 1);
    REQUIRE(frame.cut->edge * kFigureCanvas.height > 8);
    frame.camera = frame.cut->camera;
    const Image image = drawn_figure(frame);
    int wrong = 0;
    for (int y = 0; y < 170; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const float radius = length(vec2(x - 159.5F, y - 89.5F));
            const bool lit = red(image.at(x, y)) > 150;
            // The inner side of the ring shows too.
            const bool solid = radius < 24 || (radius > 56 && radius < 84);
            const bool empty = radius > 87 || (radius > 27 && radius < 48);
            wrong += int{(solid && !lit) || (empty && lit)};
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("every pattern that suits figures holds what floats until its fall, and then leaves nothing in the air") {
    int tried = 0;
    for (const Pattern& pattern : all_patterns()) {
        if (!pattern.traits.figures) continue;
        INFO(pattern.name);
        ++tried;
        Cycle cycle({.pattern = &pattern, .size = 100, .seed = 3}, ring_logo(), CameraMode::moving);
        simulate_cycle(cycle, kFigureCanvas, [] {});
        const Fall& fall = cycle.fall();
        const Snapshot held = fall.recording().sample(kDiscoveryTime - 0.1F);
        const Snapshot heap = fall.recording().sample(fall.stop());
        for (int piece = 0; piece < fall.structure().count(); ++piece) {
            REQUIRE(held.cuboids[piece].pose == fall.structure().piece(piece).home);
            REQUIRE(heap.cuboids[piece].pose.position.y < 0.45F);
        }
    }
    CHECK(tried >= 8);
}

TEST_CASE("words are rebuilt as they stood, so that a clip of them loops") {
    ShowDesc desc = figure_desc({{std::make_shared<const Image>(kFigureCanvas, rgb(20, 90, 200))}});
    desc.settings.source = Source::text;
    desc.settings.text = {{"Hi"}};
    desc.settings.stages = {"lake"};
    desc.settings.endings = {GENERATE("rebuild", "rewind")};
    Show show(desc);
    const Frame first = show.frame(0);
    CHECK(!first.whole());
    const double end = show.cycle_end(0);
    const Image rebuilt = drawn_figure(show.frame(end - 1e-5));
    CHECK(rebuilt == drawn_figure(first));
    CHECK(rebuilt == drawn_figure(show.frame(end)));
}

TEST_CASE("the way between a photo and a logo is through black") {
    const Picture photo{std::make_shared<const Image>(kFigureCanvas, rgb(200, 200, 200))};
    Show show(figure_desc({photo, ring_logo()}));
    const auto brightest = [&](double time) { return red(std::ranges::max(drawn_figure(show.frame(time)).pixels)); };
    double end = 0;
    for (const bool to_logo : {true, false}) {
        end = show.cycle_end(end);
        CHECK(brightest(end - 0.01) < 5);
        CHECK(brightest(end + 0.01) < 5);
        CHECK(show.still_until(end + 0.01) == end + 0.01);
        CHECK(brightest(end + 1) > 190);
        CHECK(show.frame(end + 1).whole() != to_logo);
        end += 1;
    }
}
