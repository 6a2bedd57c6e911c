#include "player/player.h"

#include <array>
#include <set>
#include <thread>

#include "pictures/caption.h"
#include "platform/graphics_driver.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kSmallCanvas{48, 32};
constexpr Rect kWholeView{0, 0, kSmallCanvas.width, kSmallCanvas.height};
constexpr std::chrono::milliseconds kWorkersTurn(10);

struct RecordingSurface : Surface {
    std::vector<Image> shown;
    std::promise<RendererOpener> gl;
    bool gl_requested = false;

    void show(std::shared_ptr<const Image> image) override { shown.push_back(*image); }
    std::future<RendererOpener> load_driver() override {
        gl_requested = true;
        return gl.get_future();
    }
};

std::shared_ptr<const Image> striped_picture() {
    auto image = std::make_shared<Image>(kSmallCanvas);
    for (std::size_t i = 0; i < image->pixels.size(); ++i) image->pixels[i] = rgb(200, static_cast<int>(i % 251), 40);
    return image;
}

// A player with a clock that the test moves. Only the show's worker takes real time.
struct PlayerFixture {
    std::shared_ptr<const Image> picture = striped_picture();
    std::shared_ptr<RecordingSurface> surface = std::make_shared<RecordingSurface>();
    Settings settings{.size = kMaxSize, .hold = 20, .renderer = RendererChoice::software, .fps = 20};
    std::vector<Viewport> viewports{{surface, kWholeView, picture}};
    PictureFeed feed = [image = picture] { return Picture{image}; };
    DriverSchedule gl;
    PictureSequence sequence;
    std::optional<Player> player;
    double now = 0;

    void start() {
        player.emplace(PlayerDesc{
            settings,
            {{.show = {settings, 1, kSmallCanvas, feed}, .viewports = viewports, .driver = gl, .sequence = sequence}},
            0,
            {},
            300});
    }

    // Returns the number of steps.
    int pass(double seconds, Power power = {}) {
        int steps = 0;
        for (const double end = now + seconds; now < end; ++steps) now = std::min(player->step(now, power).until, end);
        return steps;
    }

    // Time stands still while the worker is waited for.
    void wait_for_first_frame() {
        while (surface->shown.empty()) {
            player->step(now, {});
            std::this_thread::sleep_for(kWorkersTurn);
        }
    }

    void wait_for_frames(std::size_t more) {
        for (const std::size_t goal = surface->shown.size() + more; surface->shown.size() < goal;) {
            now = player->step(now, {}).until;
            std::this_thread::sleep_for(kWorkersTurn);
        }
    }
};

}  // namespace

TEST_CASE("a cross-fade is exact at both ends") {
    const Image from(kSmallCanvas, rgb(255, 0, 100));
    const Image to = *striped_picture();
    Image result;
    cross_fade(&from, to, 0, result);
    CHECK(result == from);
    cross_fade(&from, to, 1, result);
    CHECK(result == to);
    cross_fade(nullptr, from, 0.5F, result);
    CHECK(result.at(3, 3) == rgb(127, 0, 50));
}

TEST_CASE_METHOD(PlayerFixture, "a still picture is drawn once, and nothing at all while the display is off or black") {
    settings.black_after = {BlackAfter::Mode::minutes, 1000};
    start();
    wait_for_first_frame();
    while (player->step(now, {}).until < 1) std::this_thread::sleep_for(kWorkersTurn);  // until it has prepared
    CHECK(pass(19) < 6);
    CHECK(surface->shown == std::vector{*picture});
    player->redraw();
    pass(0.5);
    CHECK(surface->shown.size() == 2);

    // The hold does not run out in the dark.
    pass(3600, {.display_on = false});
    CHECK(surface->shown.size() == 2);
    pass(0.4);
    CHECK(surface->shown == std::vector(3, *picture));

    wait_for_frames(30);
    CHECK(surface->shown.back() != *picture);
    const std::size_t frames = surface->shown.size();
    pass(1);
    CHECK(surface->shown.size() <= frames + 21);

    pass(60000, {.display_on = false});
    const std::size_t before_black = surface->shown.size();
    pass(100);
    CHECK(surface->shown.size() == before_black + 1);
    CHECK(surface->shown.back() == Image(kSmallCanvas));
}

TEST_CASE_METHOD(PlayerFixture, "a first picture that is not the cover fades in, on each surface of a spanning wall") {
    const auto other = std::make_shared<RecordingSurface>();
    const Rect left{0, 0, 20, 32};
    const Rect right{20, 8, 28, 24};
    const auto cover = std::make_shared<const Image>(left.size(), rgb(0, 0, 40));
    viewports = {{surface, left, cover}, {other, right, nullptr}};
    start();
    wait_for_first_frame();
    pass(2);
    CHECK(surface->shown.front() == *cover);
    CHECK(other->shown.front() == Image(right.size()));
    CHECK(surface->shown.back() == crop(*picture, left));
    CHECK(other->shown.back() == crop(*picture, right));
    for (std::size_t i = 1; i < surface->shown.size(); ++i) {
        const int gain = red(surface->shown[i].at(0, 0)) - red(surface->shown[i - 1].at(0, 0));
        CHECK((gain >= 0 && gain < 30));
    }
}

TEST_CASE_METHOD(PlayerFixture, "the show goes on in software when OpenGL fails or never answers") {
    settings.renderer = RendererChoice::opengl;
    settings.hold = 0.5;
    const bool fails = GENERATE(true, false);
    if (fails) surface->gl.set_exception(std::make_exception_ptr(DriverError("no driver")));
    start();
    wait_for_first_frame();
    if (!fails) {
        pass(2.5);
        CHECK(surface->shown.size() == 1);
    }
    wait_for_frames(30);
    CHECK(surface->shown.back() != *picture);
}

TEST_CASE_METHOD(PlayerFixture, "OpenGL is not loaded before its time, and the first hold stretches for it") {
    settings.renderer = RendererChoice::automatic;
    settings.hold = GENERATE(0, 0.5);
    gl.not_before = 6;
    surface->gl.set_exception(std::make_exception_ptr(DriverError("no driver")));
    start();
    wait_for_first_frame();
    pass(5.9);
    CHECK_FALSE(surface->gl_requested);
    CHECK(surface->shown == std::vector{*picture});
    wait_for_frames(5);
    CHECK(surface->gl_requested);
}

TEST_CASE_METHOD(PlayerFixture, "the show does not wait for OpenGL that is banned, or put off for minutes") {
    settings.renderer = RendererChoice::opengl;
    settings.hold = 0;
    gl = GENERATE(DriverSchedule{.ban = "it died"}, DriverSchedule{.not_before = 1e6});
    start();
    wait_for_frames(5);
    CHECK_FALSE(surface->gl_requested);
}

TEST_CASE_METHOD(PlayerFixture, "shows side by side wait for each other between collapses") {
    const auto other = std::make_shared<RecordingSurface>();
    settings.hold = 0.2;
    settings.patterns = {"blast"};
    settings.stages = {"void"};
    Settings quick = settings;
    quick.speed = 100;
    settings.hold = 600;
    player.emplace(
        PlayerDesc{settings,
                   {{.show = {quick, 1, kSmallCanvas, feed}, .viewports = viewports},
                    {.show = {settings, 2, kSmallCanvas, feed}, .viewports = {{other, kWholeView, picture}}}}});
    wait_for_frames(3);
    while (surface->shown.back() != *picture) wait_for_frames(1);
    const std::size_t frames = surface->shown.size();
    for (int second = 0; second < 20; ++second) {
        pass(10);
        std::this_thread::sleep_for(kWorkersTurn);
    }
    CHECK(surface->shown.size() == frames);
}

TEST_CASE_METHOD(PlayerFixture, "next and previous go through the pictures, also while it is paused", "[threads]") {
    sequence = [](int number) { return Picture{std::make_shared<const Image>(kSmallCanvas, rgb(number, 100, 0))}; };
    feed = feed_from(sequence, 0);
    viewports.front().cover = sequence(0).image;
    start();
    wait_for_first_frame();
    const auto number_after = [&](PlayerCommand command) {
        player->command(command, now);
        surface->shown.clear();
        wait_for_first_frame();
        return red(surface->shown.back().at(0, 0));
    };
    CHECK(number_after(PlayerCommand::previous) == 0);
    CHECK(number_after(PlayerCommand::next) == 1);
    player->command(PlayerCommand::toggle_pause, now);
    player->command(PlayerCommand::next, now);
    CHECK(number_after(PlayerCommand::next) == 3);
    CHECK(number_after(PlayerCommand::previous) == 2);
    pass(200);
    CHECK(surface->shown.size() == 1);
}

TEST_CASE_METHOD(PlayerFixture, "a sign shows for as long as the show is paused") {
    start();
    wait_for_first_frame();
    Image with_sign = *picture;
    draw_pause_sign(with_sign);
    REQUIRE(with_sign != *picture);
    player->command(PlayerCommand::toggle_pause, now);
    pass(1);
    CHECK(surface->shown.back() == with_sign);
    player->command(PlayerCommand::toggle_pause, now);
    pass(1);
    CHECK(surface->shown.back() == *picture);
}

TEST_CASE_METHOD(PlayerFixture, "a pause freezes a collapse, until the next press or for as long as it may last") {
    settings.hold = 0;
    start();
    wait_for_frames(5);
    const bool pressed_again = GENERATE(true, false);
    player->command(PlayerCommand::toggle_pause, now);
    const std::size_t frames = surface->shown.size() + 1;  // with the sign
    pass(290);
    CHECK(surface->shown.size() == frames);
    if (pressed_again) player->command(PlayerCommand::toggle_pause, now);
    const double since = now;
    wait_for_frames(1);
    CHECK((now - since < 9) == pressed_again);
}

namespace {

// A GPU that draws nothing. It has shaders to compile for each stage and tier, one in each call of prepare().
struct DummyGpu {
    static constexpr int kPrograms = 35;

    std::shared_ptr<const Stage> stage;
    Tier tier = Tier::low;
    int compiled = 0;
    int compiled_ever = 0;
    int unprepared_frames = 0;
    int moving_frames = 0;
    std::set<std::shared_ptr<const Stage>> stages_drawn;
    std::set<Tier> tiers_drawn;
};

struct DummyRenderer : Renderer {
    DummyGpu& gpu;

    explicit DummyRenderer(DummyGpu& state) : gpu(state) {}
    std::string name() const override { return "opengl: dummy"; }
    std::shared_ptr<const Image> image() override { return nullptr; }
    bool present(std::span<const Overlay> /*overlays*/) override { return true; }

    bool prepare(const Frame& held, const Quality& quality) override {
        if (!held.stage) return true;
        if (gpu.stage != held.stage || gpu.tier != quality.tier) gpu.compiled = 0;
        gpu.stage = held.stage;
        gpu.tier = quality.tier;
        if (gpu.compiled == DummyGpu::kPrograms) return true;
        ++gpu.compiled;
        ++gpu.compiled_ever;
        return false;
    }

    void draw(const Frame& frame, const Quality& quality) override {
        if (frame.whole()) return;
        ++gpu.moving_frames;
        gpu.stages_drawn.insert(frame.stage);
        gpu.tiers_drawn.insert(quality.tier);
        const bool ready = gpu.stage == frame.stage && gpu.tier == quality.tier && gpu.compiled == DummyGpu::kPrograms;
        gpu.unprepared_frames += ready ? 0 : 1;
    }
};

}  // namespace

TEST_CASE_METHOD(PlayerFixture,
                 "shaders are compiled one a step, and never in a fall, even with no hold and late frames") {
    settings.renderer = RendererChoice::opengl;
    settings.hold = 0;
    settings.black_after = {BlackAfter::Mode::never};
    settings.speed = 4;
    settings.patterns = {"blast"};
    settings.stages = {"void"};
    settings.endings = {"rebuild"};
    std::array<DummyGpu, 2> gpus;
    const auto other = std::make_shared<RecordingSurface>();
    viewports.push_back({other, kWholeView, picture});
    surface->gl.set_value([&](const FloorRendererMaker&) { return std::make_unique<DummyRenderer>(gpus[0]); });
    other->gl.set_value([&](const FloorRendererMaker&) { return std::make_unique<DummyRenderer>(gpus[1]); });
    start();
    int most_in_a_step = 0;
    for (; gpus[1].stages_drawn.size() < 2; now += 0.2) {
        const int before = gpus[0].compiled_ever + gpus[1].compiled_ever;
        // A change of power starts another governor, which knows nothing of the first one's tier.
        if (player->step(now, {.on_battery = gpus[1].moving_frames > 4}).until > now)
            std::this_thread::sleep_for(kWorkersTurn);
        most_in_a_step = std::max(most_in_a_step, gpus[0].compiled_ever + gpus[1].compiled_ever - before);
    }
    CHECK(most_in_a_step == 1);
    for (const DummyGpu& gpu : gpus) {
        CHECK(gpu.unprepared_frames == 0);
        CHECK(gpu.tiers_drawn == std::set{Tier::low, Tier::medium});
    }
    player.reset();
}

TEST_CASE_METHOD(PlayerFixture, "a worker that never answers is reported, but only after minutes") {
    std::promise<void> release;
    feed = [released = release.get_future().share()]() -> Picture {
        released.wait();
        throw std::runtime_error("too late");
    };
    start();
    CHECK_NOTHROW(pass(120));
    CHECK_THROWS_WITH(pass(600), "its worker has stopped");
    release.set_value();
}

TEST_CASE_METHOD(PlayerFixture, "a worker's failure reaches the player's host", "[threads]") {
    feed = []() -> Picture { throw std::runtime_error("no picture"); };
    start();
    CHECK_THROWS_WITH(wait_for_first_frame(), "no picture");
}

TEST_CASE_METHOD(PlayerFixture, "the clock is drawn only as a minute begins, and at once after the PC's clock jumps") {
    settings.source = Source::clock;
    settings.stages = {"void"};
    double ahead = 10 * 3600 + 47 * 60 + 20;
    const ShowDesc show{.settings = settings, .seed = 1, .canvas = kSmallCanvas, .pictures = feed, .clock = [&] {
                            return (now + ahead) / 3600;
                        }};
    player.emplace(PlayerDesc{settings, {{.show = show, .viewports = viewports, .fade_seconds = 0}}});
    wait_for_first_frame();
    pass(1);
    surface->shown.clear();
    pass(38.9);
    CHECK(surface->shown.empty());

    // The next minute's fall may still be being simulated.
    pass(0.11);
    wait_for_frames(10);
    CHECK(now < 44);
    pass(45 - now);
    const Image calm = surface->shown.back();
    surface->shown.clear();
    pass(54);
    CHECK(surface->shown.empty());

    ahead -= 3600 + 30;
    wait_for_first_frame();
    CHECK(surface->shown.back() != calm);
}
