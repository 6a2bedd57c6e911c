#include "smash/game.h"

#include <map>
#include <numeric>
#include <thread>

#include "base/colour.h"
#include "player/surface_renderer.h"
#include "render/soft/soft_renderer.h"
#include "smash/players.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kGameCanvas{320, 180};
constexpr vec2 kGameMiddle{160, 90};
constexpr std::array kToolKeys{Key::one, Key::two, Key::three, Key::four, Key::five};

GameDesc game_desc(const std::string& structure = "wall", Size canvas = kGameCanvas) {
    return {.settings = {.size = 90, .structures = {structure}, .stages = {"void"}, .materials = {"plastic"}},
            .seed = 1,
            .picture = {std::make_shared<const Image>(canvas, rgb(255, 255, 255))}};
}

// The number of frames that had something new to draw.
int pass(Game& game, float seconds) {
    int drawn = 0;
    for (long frame = 0; frame < std::lround(seconds * kPlayerRate); ++frame) drawn += game.advance(1.0 / kPlayerRate);
    return drawn;
}

Image drawn_frame(const Game& game) {
    Image image;
    SoftRenderer({}).draw(game.frame(), {.tier = Tier::low}, image);
    return image;
}

const Simulation& simulation_of(const Game& game) {
    return game.round()->simulation();
}

vec2 middle_of(Button button) {
    const Rect area = button_area(kGameCanvas, button);
    return {area.x + area.width / 2, area.y + area.height / 2};
}

// Where the camera now sees the homes of the pieces that have left them, from the `first` on.
std::vector<vec2> holes(const Game& game, std::size_t first = 0) {
    const Camera camera = game.frame().camera;
    std::vector<vec2> places;
    for (const int piece : simulation_of(game).fallen().subspan(first))
        places.emplace_back(camera.project(simulation_of(game).structure().piece(piece).home.position, kGameCanvas));
    return places;
}

}  // namespace

TEST_CASE("until the first blow it is the exact picture, with help, and draws nothing") {
    const GameDesc desc = game_desc();
    Game game(desc);
    game.advance(0);
    game.handle({.kind = UserInput::Kind::wheel, .place = kGameMiddle, .notches = 3});
    game.handle({UserInput::Kind::press, Key::right_button, kGameMiddle});
    game.handle({UserInput::Kind::release, Key::right_button, kGameMiddle + 40.0F});
    CHECK(pass(game, 2 * Game::kIdleTime) == 0);
    CHECK(std::isinf(game.idle_seconds()));
    CHECK(drawn_frame(game) == *desc.picture.image);
    CHECK(game.tool() == Tool::hammer);

    REQUIRE(game.overlays().size() == 2);
    const Image shown = *overlaid(desc.picture.image, game.overlays());
    CHECK(shown != *desc.picture.image);
    CHECK(crop(shown, {0, 36, 320, 108}) == crop(*desc.picture.image, {0, 36, 320, 108}));
}

TEST_CASE("every tool shows within two frames, in slow motion too, and breaks the wall where it is used") {
    Game game(game_desc());
    const vec2 spot(230, 100);
    for (const bool slow : {false, true}) {
        for (const Key tool : kToolKeys) {
            CAPTURE(slow, tool);
            tap(game, tool);
            if (slow) game.handle({UserInput::Kind::press, Key::space});
            game.handle({UserInput::Kind::press, Key::left_button, spot});
            CHECK(pass(game, 2.0F / kPlayerRate) == 2);
            const Image near = crop(drawn_frame(game), {200, 70, 60, 90});
            CHECK(std::ranges::count_if(near.pixels, [](Pixel pixel) { return green(pixel) < 200; }) >= 5);

            game.handle({UserInput::Kind::release, Key::space});
            for (int frame = 0; frame < kPlayerRate && holes(game).empty(); ++frame) game.advance(1.0 / kPlayerRate);
            REQUIRE(!holes(game).empty());
            for (const vec2 hole : holes(game)) CHECK(std::abs(hole.x - spot.x) < 70);
            CHECK(std::ranges::any_of(holes(game), [&](vec2 hole) { return distance(hole, spot) < 20; }));
            game.handle({UserInput::Kind::release, Key::left_button, spot});
            tap(game, Key::r);
            pass(game, 3);
        }
    }
}

TEST_CASE("the camera eases back, goes round and comes closer, and a click still lands on its spot") {
    Game game(game_desc());
    const Camera home = game.frame().camera;
    tap(game, Key::left_button, {40, 50});
    pass(game, 2.5F);
    const Camera back = game.frame().camera;
    CHECK(back.position.z > home.position.z);
    CHECK(back.position.z < 1.6F * home.position.z);
    CHECK(back.project({0, 0, 0.2F}, kGameCanvas).y < kGameCanvas.height);

    game.handle({UserInput::Kind::press, Key::right_button, kGameMiddle});
    game.handle({UserInput::Kind::release, Key::right_button, kGameMiddle + vec2(50, 0)});
    game.handle({.kind = UserInput::Kind::wheel, .place = kGameMiddle, .notches = 2});
    pass(game, 1.5F);
    const Camera moved = game.frame().camera;
    CHECK(moved.yaw < back.yaw - 0.4F);
    CHECK(length(moved.position) < 0.9F * length(back.position));

    const std::size_t fallen = simulation_of(game).fallen().size();
    const vec2 spot = moved.project({0.35F, 0.45F, 0}, kGameCanvas);
    tap(game, Key::left_button, spot);
    pass(game, 2.0F / kPlayerRate);
    const std::vector<vec2> fresh = holes(game, fallen);
    REQUIRE(!fresh.empty());
    CHECK(distance(std::reduce(fresh.begin(), fresh.end()) / static_cast<float>(fresh.size()), spot) < 12);
}

TEST_CASE("a wrecking ball and a whirlwind follow a drag, and go when it ends") {
    Game game(game_desc());
    tap(game, GENERATE(Key::four, Key::five));
    game.handle({UserInput::Kind::press, Key::left_button, {80, 55}});
    pass(game, 0.5F);
    const auto to_the_right = [](vec2 hole) { return hole.x > 200; };
    CHECK(std::ranges::none_of(holes(game), to_the_right));
    game.handle({.place = {240, 55}});
    pass(game, 1.2F);
    CHECK(std::ranges::any_of(holes(game), to_the_right));
    game.handle({UserInput::Kind::release, Key::left_button, {240, 55}});
    pass(game, 20);
    CHECK(game.frame().props.empty());
    CHECK(pass(game, 1) == 0);
}

TEST_CASE("time runs at a fifth while Space is held, and no clicking makes it run fast") {
    GameDesc desc = game_desc();
    desc.picture.image = std::make_shared<const Image>(kGameCanvas, rgb(30, 30, 30));  // so that nothing flashes
    Game game(desc);
    for (int frame = 0; frame < 240; ++frame) {
        tap(game, Key::left_button, kGameMiddle);
        game.advance(1.0 / 240);
    }
    CHECK(simulation_of(game).time() == Approx(1).margin(0.06));
    game.handle({UserInput::Kind::press, Key::space});
    pass(game, 0.3F);
    const float before = simulation_of(game).time();
    pass(game, 1);
    CHECK(simulation_of(game).time() - before == Approx(0.2).margin(0.03));

    game.handle({UserInput::Kind::release, Key::space});
    game.advance(30);
    CHECK(simulation_of(game).time() - before < 0.35F);  // a stall is not caught up on
}

TEST_CASE("a heap comes to rest and is drawn no more, the help returns, and R brings back the bare picture") {
    const GameDesc desc = game_desc(GENERATE("wall", "city", "tower", "planks", "dominoes", "steps"));
    CAPTURE(desc.settings.structures);
    Game game(desc);
    tap(game, Key::three);
    tap(game, Key::left_button, {160, 130});
    pass(game, 1);
    CHECK(!game.shows_help());
    CHECK(simulation_of(game).fallen().size() > 3);
    pass(game, 16);
    CHECK(game.shows_help());
    CHECK(pass(game, 1) == 0);
    CHECK(std::isinf(game.idle_seconds()));

    tap(game, Key::r);
    pass(game, 3);
    CHECK(drawn_frame(game) == *desc.picture.image);
    CHECK(game.overlays().empty());
    CHECK(simulation_of(game).fallen().empty());
}

TEST_CASE("N brings another structure, stage and material") {
    GameDesc desc = game_desc();
    desc.settings = {.size = 90, .stages = {"void", "night"}, .materials = {"plastic", "metal"}};
    Game game(desc);
    const Frame first = game.frame();
    CHECK(first.cut->flat);
    tap(game, Key::left_button, kGameMiddle);
    pass(game, 0.2F);
    tap(game, Key::n);
    pass(game, 3);
    const Frame second = game.frame();
    CHECK(second.whole());
    CHECK(!second.cut->flat);
    CHECK(second.stage != first.stage);
    CHECK(second.material->mechanics.density != first.material->mechanics.density);
    CHECK(game.shows_help());
}

TEST_CASE("the tool bar does what the keys do, and a click on it breaks nothing") {
    Game game(game_desc());
    tap(game, Key::left_button, middle_of(Button::bomb));
    pass(game, 0.1F);
    CHECK(game.tool() == Tool::bomb);
    CHECK(game.frame().whole());

    tap(game, Key::left_button, kGameMiddle);
    game.advance(1.0 / kPlayerRate);
    CHECK(std::ranges::any_of(game.sounds().events, [](const Event& event) { return event.as<event::Explosion>(); }));
    tap(game, Key::left_button, middle_of(Button::sound));
    CHECK(game.sounds().material == nullptr);
    tap(game, Key::m);
    CHECK(game.sounds().material != nullptr);

    tap(game, Key::left_button, middle_of(Button::rebuild));
    pass(game, 3);
    CHECK(game.frame().whole());
    game.handle({UserInput::Kind::press, Key::left_button, middle_of(Button::leave)});
    CHECK(!game.leaving());
    game.handle({UserInput::Kind::release, Key::left_button, middle_of(Button::leave)});
    CHECK(game.leaving());
}

TEST_CASE("a click that comes while the level is being made is kept, and Esc leaves at once", "[threads]") {
    GameDesc desc = game_desc();
    desc.real_time = true;
    Game game(desc);
    CHECK(drawn_frame(game) == *desc.picture.image);
    tap(game, Key::left_button, kGameMiddle);
    while (game.frame().whole()) {
        std::this_thread::sleep_for(std::chrono::duration<double>(game.idle_seconds()));
        game.advance(1.0 / kPlayerRate);
    }
    CHECK(!holes(game).empty());
    tap(game, Key::n);
    game.handle({UserInput::Kind::press, Key::escape});
    CHECK(game.leaving());
}

TEST_CASE("wild play keeps every body finite and their number bounded, on a canvas of any shape") {
    const Size canvas = GENERATE(kGameCanvas, Size{90, 160}, Size{12, 12}, Size{400, 30});
    Game game(game_desc("wall", canvas));
    Random random(canvas.width);
    for (int frame = 0; frame < 12 * kPlayerRate; ++frame) {
        play_wildly(game, canvas, frame, random);
        game.advance(1.0 / kPlayerRate);
    }
    for (int frame = 0; frame < 4 * kPlayerRate; ++frame) {
        tap(game, Key::two);
        tap(game, Key::left_button, random_place(canvas, random));
        game.advance(1.0 / kPlayerRate);
    }
    const Tick& tick = simulation_of(game).tick();
    CHECK(game.round()->phase() == Round::Phase::broken);
    CHECK(std::ranges::count_if(tick.bodies, &Body::is_ball) <= 3 * Tools::kMaxBalls);
    CHECK(std::ranges::all_of(tick.poses, [](const Pose& pose) { return length(pose.position) < 50; }));
}

// As WCAG counts them, in each fifth of the height: a turn of the luminance by a tenth is half of a flash.
TEST_CASE("a bomb in every frame flashes no part of the screen more than three times a second") {
    constexpr Size kCanvas{160, 90};
    constexpr int kCell = 18;
    struct Cell {
        float extreme = 0;
        float direction = 1;
        std::vector<int> turns;
    };
    GameDesc desc = game_desc("wall", kCanvas);
    const int level = GENERATE(30, 255);
    const bool scattered = GENERATE(false, true);
    desc.settings.size = 60;
    desc.picture.image = std::make_shared<const Image>(kCanvas, rgb(level, level, level));
    desc.seed += Catch::getSeed();
    Game game(desc);
    tap(game, Key::three);
    SoftRenderer renderer({});
    Image image;
    Random random(desc.seed);
    std::map<std::pair<int, int>, Cell> cells;
    std::ptrdiff_t most = 0;
    for (int frame = 0; frame < 4 * kPlayerRate; ++frame) {
        tap(game, Key::left_button, scattered ? random_place(kCanvas, random) : vec2(80, 50));
        game.advance(1.0 / kPlayerRate);
        if (frame % 2 == 0) continue;
        renderer.draw(game.frame(), {.tier = Tier::low}, image);
        for (int top = 0; top + kCell <= image.height; top += kCell) {
            for (int left = 0; left + kCell <= image.width; left += kCell) {
                float mean = 0;
                for (const Pixel pixel : crop(image, {left, top, kCell, kCell}).pixels) mean += to_linear(pixel).g;
                mean /= kCell * kCell;
                Cell& cell = cells[{left, top}];
                if ((mean - cell.extreme) * cell.direction > 0) cell.extreme = mean;
                if ((cell.extreme - mean) * cell.direction < 0.1F) continue;
                cell.extreme = mean;
                cell.direction = -cell.direction;
                cell.turns.push_back(frame);
                most = std::max(most, cell.turns.end() - std::ranges::upper_bound(cell.turns, frame - kPlayerRate));
            }
        }
    }
    CAPTURE(level, scattered);
    CHECK(most <= 6);
    CHECK(most >= 1);
}
