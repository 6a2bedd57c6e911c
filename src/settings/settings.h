// What the user chose. The keys, ranges and help are in settings/table.h.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/image.h"
#include "scene/quality.h"
#include "scene/stone.h"

namespace dc {

enum class Source { automatic, desktop, wallpaper, folder, clock, text };
enum class Order { shuffle, name, date };
enum class Favour { memories, none };
enum class Fit { automatic, fill, fit };
enum class Shape { cube, brick, tile, mixed };
enum class CameraMode { moving, fixed };
enum class MonitorMode { each, primary, span };
enum class RendererChoice { automatic, opengl, software };
enum class FloorChoice { automatic, shader, software };

struct Captions {
    bool date = false;
    bool folder = false;
    bool name = false;
    bool title = false;

    bool operator==(const Captions&) const = default;
};

struct BlackAfter {
    enum class Mode { automatic, never, minutes };

    Mode mode = Mode::automatic;
    double minutes = 0;

    bool operator==(const BlackAfter&) const = default;
};

struct NightHours {
    enum class Mode { off, always, hours };

    Mode mode = Mode::hours;
    int from = 22;  // o'clock
    int until = 7;

    bool operator==(const NightHours&) const = default;
};

inline constexpr int kMaxTextLines = 3;
inline constexpr int kMaxTextLength = 60;  // characters

struct Words {
    std::vector<std::string> lines;

    bool operator==(const Words&) const = default;
};

inline constexpr int kMinSize = 8;
inline constexpr int kMaxSize = 270;

// An empty optional stands for `random` or `auto`.
struct Settings {
    Source source = Source::automatic;
    Words text;
    bool clock = false;   // the time shows between falls
    std::string folder;   // paths, as split_paths() reads them
    std::string exclude;  // likewise
    bool subfolders = true;
    Order order = Order::shuffle;
    Favour favour = Favour::memories;
    int min_rating = 0;
    Fit fit = Fit::automatic;
    Captions captions;
    bool arrow_keys = false;
    std::optional<int> size = 30;  // cuboid height in 1080ths of the screen's shorter side
    std::optional<Shape> shape = Shape::cube;
    std::vector<std::string> patterns;    // empty: all
    std::vector<std::string> structures;  // likewise
    std::vector<std::string> stages;
    std::vector<std::string> materials;
    std::optional<StoneKind> stone;
    std::vector<std::string> endings;
    NightHours night_hours;
    double speed = 1;
    std::optional<double> hold;  // seconds, whatever the speed
    std::optional<double> rest;  // likewise
    CameraMode camera = CameraMode::moving;
    MonitorMode monitors = MonitorMode::each;
    RendererChoice renderer = RendererChoice::automatic;
    std::optional<Tier> quality;
    FloorChoice floor = FloorChoice::automatic;
    int fps = 60;
    bool desktop_when_locked = false;
    BlackAfter black_after;
    std::optional<std::uint64_t> seed;

    bool operator==(const Settings&) const = default;
};

// For settings in which `materials` was not given: a kind of stone then means stone alone.
inline void imply_materials(Settings& settings) {
    if (settings.stone) settings.materials = {"stone"};
}

// Whether pictures only lend their colours, to digits or letters.
inline bool lends_colours(Source source) {
    return source == Source::clock || source == Source::text;
}

inline bool shows_time(const Settings& settings) {
    return settings.source == Source::clock || settings.clock;
}

}  // namespace dc
