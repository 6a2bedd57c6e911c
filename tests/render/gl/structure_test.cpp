// Cuts that are not flat, in both renderers.
#include "base/random.h"
#include "render/gl/gl_frames.h"
#include "render/soft/soft_renderer.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kCanvas{192, 108};

Image draw_with(bool opengl, const Frame& frame, Tier tier) {
    if (opengl) return draw_gl(frame, {tier});
    static SoftRenderer renderer({});
    renderer.draw(frame, {tier});
    return *renderer.image();
}

Frame at_home(Cut cut, const std::shared_ptr<const Image>& picture) {
    Frame frame{.canvas = kCanvas,
                .view = {0, 0, kCanvas.width, kCanvas.height},
                .camera = cut.camera,
                .presence = 1,
                .texture = make_wall_texture(cut, picture),
                .stage = shared_stage(),
                .material = shared_material(),
                .cut = std::make_shared<const Cut>(std::move(cut))};
    for (const Piece& piece : frame.cut->pieces)
        frame.cuboids.push_back({.pose = piece.home, .piece = static_cast<int>(frame.cuboids.size())});
    return frame;
}

// A wall of large blocks with tumbled ones before it, which between them fill the view of a camera on the floor. Some
// of the faces that it sees are pictured, and some are not.
Cut jumble() {
    Cut cut{.edge = 0.2F, .camera = {.position = {0, 0.001F, 1.5F}, .shift = {0, 0.5F}}, .flat = false};
    Random random(2);
    for (int i = 0; i < 60; ++i) {
        const vec3 place(i % 10 * 0.3F - 1.35F, std::floor(i / 10.0F) * 0.3F + 0.15F, -0.7F);
        cut.pieces.push_back({.pixels = {0, 0, 1, 1}, .half = vec3(0.15F), .home = {place}});
        if (i % 3 != 0) continue;
        cut.pieces.push_back({.pixels = {0, 0, 1, 1},
                              .half = {0.2F, 0.06F, 0.1F},
                              .home = {place * vec3(0.6F, 0.6F, 0) + vec3(0, 0.2F, 0), random.rotation()},
                              .pictured = static_cast<FaceBits>(random.below(64))});
    }
    return cut;
}

}  // namespace

TEST_CASE("a structure that is seen from home is the picture while its presence is slight") {
    const bool opengl = GENERATE(false, true);
    const Tier tier = GENERATE(Tier::low, Tier::high);
    CAPTURE(opengl, tier);
    const auto picture = sample_desktop(kCanvas);
    Frame frame = at_home(jumble(), picture);
    frame.presence = 0.01F;
    CHECK(rmse(draw_with(opengl, frame, tier), *picture) < 0.006);
    frame.view = {70, 30, 100, 60};
    CHECK(rmse(draw_with(opengl, frame, tier), crop(*picture, frame.view)) < 0.006);
    frame.presence = 0.5F;
    CHECK(rmse(draw_with(opengl, frame, tier), crop(*picture, frame.view)) > 0.05);
}

TEST_CASE("each pictured face carries what the home camera saw of it, wherever it goes") {
    const bool opengl = GENERATE(false, true);
    CAPTURE(opengl);
    auto picture = std::make_shared<Image>(kCanvas);
    for (int y = 0; y < kCanvas.height; ++y) {
        for (int x = 0; x < kCanvas.width; ++x) picture->at(x, y) = rgb(x, 2 * y, 0);
    }
    Stage screen{.screen = 1};  // on which the picture takes no light
    screen.light.sun = vec3(0);
    const Material all_blue{.dye = {.bare = {0, 0, 1}, .bare_share = 1}};
    for (int side = 0; side < 6; ++side) {
        CAPTURE(side);
        vec3 normal(0);
        normal[side / 2] = side % 2 * 2.0F - 1;
        const quat to_front = side == 4 ? angleAxis(kPi, vec3(0, 1, 0)) : quat(normal, vec3(0, 0, 1));
        const Piece piece{.pixels = {0, 0, 1, 1},
                          .half = vec3(0.25F),
                          .home = {{0.2F, 0.5F, -0.2F}, angleAxis(0.6F, normalize(vec3(0.4F, 1, 0))) * to_front},
                          .pictured = static_cast<FaceBits>(1 << side)};
        Frame frame = at_home({.pieces = {piece}, .edge = 0.5F, .flat = false}, picture);
        frame.stage = std::make_shared<const Stage>(screen);
        frame.material = std::make_shared<const Material>(all_blue);
        const Pose& pose = frame.cuboids[0].pose = {{-0.2F, 0.5F, -0.1F}, angleAxis(1.0F, vec3(0, 0, 1)) * to_front};
        const Image image = draw_with(opengl, frame, Tier::low);
        for (const vec3 aside : {vec3(0), vec3(0.2F), vec3(-0.2F, 0.2F, -0.2F)}) {
            const vec3 point = normal * 0.25F + aside * (1.0F - abs(normal));
            const vec3 wanted = frame.cut->camera.project(piece.home.position + piece.home.rotation * point, kCanvas);
            const vec3 seen = levels_of(pixel_at(image, frame, pose.position + pose.rotation * point));
            CHECK(distance(seen * vec3(1, 0.5F, 1), vec3(wanted.x - 0.5F, wanted.y - 0.5F, 0)) < 2);
        }

        // Without its bit the face shows the material, in a flat cut too.
        Cut plain{.pieces = {piece}, .edge = 0.5F, .flat = side == 5};
        plain.pieces[0].pictured = 0;
        frame.cut = std::make_shared<const Cut>(plain);
        const Pixel middle = pixel_at(draw_with(opengl, frame, Tier::low), frame, pose.position + vec3(0, 0, 0.25F));
        CHECK((blue(middle) > 50 && red(middle) < 5));
    }
}
