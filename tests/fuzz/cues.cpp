// Cues made of raw numbers. They are refused, or the simulation plays them and every pose stays finite.
#include <cstdlib>
#include <limits>
#include <span>
#include <utility>

#include "show/cues/validation.h"
#include "show/simulation/cue_player.h"
#include "show/wall/wall.h"

namespace {

using namespace dc;

// Each byte is one number: mostly a plausible one, now and then an extreme.
class Numbers {
public:
    explicit Numbers(std::span<const unsigned char> bytes) : bytes_(bytes) {}

    bool empty() const { return bytes_.empty(); }
    int byte() {
        if (bytes_.empty()) return 0;
        return std::exchange(bytes_, bytes_.subspan(1)).front();
    }
    float real() {
        using Limits = std::numeric_limits<float>;
        constexpr float kExtremes[] = {
            Limits::quiet_NaN(), Limits::infinity(), Limits::denorm_min(), -1e30F, 0.001F, 10, 29, 44};
        const int value = byte();
        return value >= 248 ? kExtremes[value - 248] : static_cast<float>(value < 160 ? value : 160 - value) / 64;
    }
    vec3 vector() { return {real(), real(), real()}; }
    int cuboid() { return byte() % 32 - 1; }
    std::vector<int> cuboids() {
        return several([&] { return cuboid(); });
    }
    Path path() {
        const auto pose = [&] { return Pose{vector(), normalize(quat(1, vector()))}; };
        return {real(), real(), several(pose)};
    }
    template <typename Make>
    auto several(Make make) -> std::vector<decltype(make())> {
        std::vector<decltype(make())> items(byte() % 9);
        std::ranges::generate(items, make);
        return items;
    }

private:
    std::span<const unsigned char> bytes_;
};

void add_cue(Cues& cues, Numbers& in) {
    const auto sample = [&] { return vec4{in.vector(), in.real()}; };
    switch (in.byte() % 12) {
        case 0:
            return cues.releases.push_back({in.real(), in.cuboid(), in.vector(), in.vector()});
        case 1:
            return cues.nudges.push_back({in.real(), in.cuboid(), in.vector(), in.vector()});
        case 2:
            return cues.slabs.push_back({in.real(), in.cuboids()});
        case 3:
            return cues.moves.push_back({in.cuboids(), in.vector(), in.path()});
        case 4:
            return cues.winds.push_back({static_cast<Wind::Kind>(in.byte() % 4),
                                         in.real(),
                                         in.real(),
                                         in.vector(),
                                         in.vector(),
                                         in.real(),
                                         in.real(),
                                         in.real(),
                                         in.real(),
                                         {in.vector(), {2, 2, 2}, in.several(sample)}});
        case 5:
            return cues.gravity.push_back({in.real(), in.real()});
        case 6:
            return cues.cannonballs.push_back({in.real(), in.real(), in.vector(), in.vector()});
        case 7:
            return cues.wrecking_balls.push_back({in.real(), in.path()});
        case 8:
            return cues.cracks.push_back({in.real(), in.cuboid(), static_cast<Side>(in.byte() % 5)});
        case 10:
            return cues.explosions.push_back({in.real(), in.vector(), in.real()});
        case 9:
            cues.floats_until = in.real();
            return;
        default:
            for (int i = 0; i < 24; ++i) cues.releases.push_back({0, i});
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* bytes, std::size_t count) {
    constexpr float kSeconds = 3;
    static const Structure wall = cut_wall({6, 4}, 270, Shape::cube);
    Cues cues;
    for (Numbers in({bytes, count}); !in.empty();) add_cue(cues, in);
    try {
        validate(cues, wall);
    } catch (const CueError&) {
        return 0;
    }
    Simulation simulation({wall}, Random(1));
    CuePlayer player(simulation, cues, Random(2));
    for (float time = 0; time < kSeconds;) {
        const Tick& tick = player.advance();
        for (const Pose& pose : tick.poses) {
            if (any(isnan(pose.position)) || any(isinf(pose.position)) || !std::isfinite(pose.rotation.w)) std::abort();
        }
        time = tick.still && tick.time > cues.end() ? kSeconds : tick.time;
    }
    return 0;
}
