#include <atomic>

#include "base/colour.h"
#include "pictures/generated.h"
#include "render/soft/soft_renderer.h"
#include "show/clock/change.h"
#include "show/figures/paint.h"
#include "show/show.h"
#include "show/timing.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kClockCanvas{320, 180};

constexpr double seconds_at(int hour, int minute, double second = 0) {
    return 3600.0 * hour + 60 * minute + second;
}

ShowDesc clock_desc(const std::string& stage = "void", const Image& picture = generate_picture(kClockCanvas, 1)) {
    return {.settings = {.source = Source::clock, .stages = {stage}},
            .seed = 1,
            .canvas = picture.size(),
            .pictures = [image = std::make_shared<const Image>(picture)] { return Picture{image}; }};
}

std::unique_ptr<Timeline> clock_from(double start, ShowDesc desc = clock_desc()) {
    desc.start_time = start;
    return start_show(std::move(desc));
}

// Whether exactly the cubes of that minute stand in their places.
bool shows_minute(const Frame& frame, int minute, bool twelve_hours = false) {
    const Dial dial(frame.canvas, twelve_hours);
    for (int piece = 0; piece < dial.structure.count(); ++piece) {
        const Cuboid& cuboid = frame.cuboids[piece];
        const bool stands = cuboid.part == Part{} && cuboid.pose == dial.structure.piece(piece).home;
        if (stands != dial.cell_of(piece).lit(dial.reading(minute))) return false;
    }
    return true;
}

// WCAG's ratio between each front face of the digits and what the stage has behind it, from the least up.
std::vector<float> digit_contrasts(const Frame& frame) {
    Frame bare = frame;
    for (Cuboid& cuboid : bare.cuboids) cuboid.part = {vec3(0), vec3(0)};
    SoftRenderer renderer({});
    std::array<Image, 2> images;
    renderer.draw(frame, {}, images[0]);
    renderer.draw(bare, {}, images[1]);
    std::vector<float> ratios;
    for (std::size_t piece = 0; piece < frame.cut->pieces.size(); piece += kFigureLayers) {
        if (frame.cuboids[piece].part != Part{}) continue;
        const glm::ivec2 at(frame.camera.project(frame.cuboids[piece].pose.position * vec3(1, 1, 0), frame.canvas));
        REQUIRE((at.x >= 0 && at.y >= 0 && at.x < frame.canvas.width && at.y < frame.canvas.height));
        const auto level = [&](int i) {
            return dot(to_linear(images[i].at(at.x, at.y)), vec3(0.2126F, 0.7152F, 0.0722F)) + 0.05F;
        };
        ratios.push_back(std::max(level(0) / level(1), level(1) / level(0)));
    }
    std::ranges::sort(ratios);
    return ratios;
}

}  // namespace

TEST_CASE("the clock reads 24 or 12 hours, on any day") {
    CHECK(read_clock(23 * 60 + 59, false) == ClockReading{{2, 3, 5, 9}});
    CHECK(read_clock(-1, false) == ClockReading{{2, 3, 5, 9}});
    CHECK(read_clock(kMinutesADay + 7, false) == ClockReading{{0, 0, 0, 7}});
    CHECK(read_clock(7, true) == ClockReading{{1, 2, 0, 7}});
    CHECK(read_clock(13 * 60 + 30, true) == ClockReading{{ClockReading::kBlank, 1, 3, 0}});
}

TEST_CASE("on an upright canvas the hours stand over the minutes") {
    const ClockFace face({90, 160});
    for (const ClockFace::Cell& cell : face.cells()) REQUIRE((cell.place < 2) == (cell.row > face.size().height / 2));
}

TEST_CASE("only the digit that changes falls, the new one stands within two seconds, and then nothing moves") {
    const auto clock = clock_from(seconds_at(10, 47, 50));
    const Frame before = clock->frame(0);
    CHECK(shows_minute(before, 647));
    CHECK(clock->still_until(0) == Approx(10));

    const Frame falling = clock->frame(10.5);
    const Dial dial(kClockCanvas, false);
    CHECK(clock->still_until(10.5) == 10.5);
    CHECK(!shows_minute(falling, 647));
    for (int piece = 0; piece < dial.structure.count(); ++piece) {
        if (dial.cell_of(piece).place != 3) REQUIRE(falling.cuboids[piece] == before.cuboids[piece]);
    }
    CHECK(shows_minute(clock->frame(11.9), 648));

    const Frame calm = clock->frame(14);
    CHECK(clock->still_until(14) == Approx(70));
    CHECK(clock->frame(69.9).cuboids == calm.cuboids);
    CHECK(clock->frame(69.9).camera == calm.camera);
    CHECK(calm.camera != before.camera);
}

TEST_CASE("in every way to fall the rubble comes to rest, clear of the new digit, and is only that of one minute") {
    const Dial dial(kClockCanvas, false);
    const float edge = dial.grid.edge;
    for (int minute = 601; minute <= 607; ++minute) {
        const Change change(dial, minute, 1);
        CHECK(change.fallen < dial.structure.count() / 4);
        const std::vector<Cuboid> rubble = change.rubble(change.recording.sample(2 * Change::kPace));
        const auto in_the_way = std::ranges::count_if(rubble, [&](const Cuboid& cuboid) {
            const vec3 place = cuboid.pose.position;
            return place.y > 6 * edge || (place.z < 0 && place.z > -kFigureLayers * edge);
        });
        CHECK(in_the_way <= change.fallen / 50);
        CHECK(change.recording.duration() < 4 * Change::kPace);
    }
}

TEST_CASE("the hour brings all down, and then changes stage and material in the dark, and dims for the night") {
    ShowDesc desc = clock_desc();
    desc.settings.stages = {"void", "night"};
    const auto clock = clock_from(seconds_at(21, 59, 59), desc);
    const Frame before = clock->frame(0);
    CHECK(before.brightness == 1);
    const Frame falling = clock->frame(1.2);
    for (std::size_t piece = 0; piece < before.cut->pieces.size(); ++piece)
        REQUIRE((falling.cuboids[piece].part != Part{} || falling.cuboids[piece].pose != before.cuboids[piece].pose));
    CHECK(shows_minute(clock->frame(2.9), 22 * 60));
    CHECK(clock->frame(2.9).brightness == 1);
    Frame last = before;
    for (int step = 0; step < 80; ++step) {
        const Frame frame = clock->frame(3 + step / 20.0);
        CHECK(std::abs(frame.brightness - last.brightness) < 0.12F);
        if (frame.stage != last.stage) CHECK(frame.brightness < 0.01F);
        last = frame;
    }
    CHECK(last.stage->desc.seed != before.stage->desc.seed);
    CHECK(last.material != before.material);
    CHECK(last.brightness == 0.5F);
}

TEST_CASE("the clock follows the PC's through sleep, midnight and a change of time zone", "[threads]") {
    std::atomic<double> now = seconds_at(23, 59, 30);
    ShowDesc desc = clock_desc();
    desc.clock = [&] { return now / 3600; };
    desc.twelve_hours = true;
    const auto clock = start_show(desc);
    CHECK(shows_minute(clock->frame(0), 23 * 60 + 59, true));
    now = now + 20;
    CHECK(!clock->look_at_clock());
    CHECK(clock->still_until(3) == Approx(13));
    const auto stage = clock->frame(3).stage;
    now = 2;
    CHECK(clock->look_at_clock());
    CHECK(shows_minute(clock->frame(3), 0, true));
    CHECK(clock->cycles_before(3) == 0);
    clock->look_at_clock();
    CHECK(clock->frame(3).stage == stage);
    for (const int minute : {0, 7 * 60 + 15, 6 * 60 + 15}) {
        now = seconds_at(0, minute, 20);
        CHECK(clock->look_at_clock());
        CHECK(shows_minute(clock->frame(3), minute, true));
    }
}

TEST_CASE("the digits stand out on every stage, whatever the picture") {
    for (const StageKind& stage : all_stages()) {
        const std::vector<Image> pictures{Image(kClockCanvas), Image(kClockCanvas, rgb(255, 255, 255)),
                                          generate_picture(kClockCanvas, 2)};
        ShowDesc desc = clock_desc(std::string(stage.name));
        desc.settings.night_hours.mode = NightHours::Mode::off;
        Frame frame = clock_from(seconds_at(10, 48, 30), desc)->frame(0);
        for (const Image& picture : pictures) {
            frame.texture = make_wall_texture(*frame.cut, std::make_shared<const Image>(legible_paint(picture, stage)));
            const std::vector<float> ratios = digit_contrasts(frame);
            INFO(stage.name);
            CHECK(ratios[ratios.size() / 2] >= 3);
            CHECK(ratios[ratios.size() / 10] >= 1.5F);
        }
    }
}

TEST_CASE("with clock yes the rubble of the first fall stands as the time, and then becomes the next picture") {
    ShowDesc desc = clock_desc();
    desc.settings = {
        .clock = true, .size = 120, .patterns = {"topple"}, .structures = {"wall"}, .stages = {"void"}, .hold = 0};
    // How many cuboids have been cut down to a cell.
    const auto digits_at = [&](double start) {
        desc.start_time = start;
        Show show(desc);
        const double end = show.cycle_end(0);
        const Frame frame = show.frame(end - kRebuildTime - 1);
        CHECK(show.frame(end).whole());
        return std::ranges::count_if(frame.cuboids, [](const Cuboid& cuboid) {
            return cuboid.pose.rotation == Pose{}.rotation && cuboid.part != Part{};
        });
    };
    const ClockFace face(kClockCanvas);
    const auto lit = [&](int minute) {
        return std::ranges::count_if(face.cells(),
                                     [&](const auto& cell) { return cell.lit(read_clock(minute, false)); });
    };
    CHECK(digits_at(seconds_at(11, 11)) == lit(11 * 60 + 11));
    CHECK(digits_at(seconds_at(8, 7, 58)) == lit(8 * 60 + 8));
}
