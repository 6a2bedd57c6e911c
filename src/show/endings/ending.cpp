#include "show/endings/ending.h"

#include <array>

#include "show/timing.h"

namespace dc {

// Each is in the file of its name.
using EndingMaker = std::shared_ptr<const Ending>(const Fall& fall, Random& random);
EndingMaker make_rebuild, make_rewind, make_reveal;

std::span<const EndingKind> all_endings() {
    static constexpr std::array kEndings{
        EndingKind{"rebuild", "The rubble flies home as the next picture", "がれきが舞い戻り、次の画像になります",
                   make_rebuild},
        EndingKind{"rewind", "Time runs backwards, and the wall un-falls", "時間が巻き戻り、壁が元どおりに立ちます",
                   make_rewind},
        EndingKind{"reveal", "Seen from above, the heap is the next picture", "上から見ると、がれきの山が次の画像です",
                   make_reveal, true},
    };
    return kEndings;
}

const EndingKind* find_ending(std::string_view name) {
    const auto found = std::ranges::find(all_endings(), name, &EndingKind::name);
    return found != all_endings().end() ? &*found : nullptr;
}

void steer_home(const View& home, float start, float end, float time, Moment& moment) {
    const float yaw = home.yaw + (moment.view.yaw - home.yaw) * ease(end, 0, time);
    moment.view = moment.view.towards(home, glide(start, end, time));
    moment.view.yaw = yaw;
    moment.presence *= ease(end, end - kEaseTime, time);
}

void sink_balls(float time, Frame& frame) {
    constexpr float kSinkTime = 2.5F;
    constexpr float kSunkDepth = 1.5F;  // radii
    if (time >= kSinkTime) frame.props.clear();
    for (Prop& prop : frame.props)
        prop.pose.position.y -= (prop.pose.position.y + kSunkDepth * prop.half.x) * ease(0, kSinkTime, time);
}

std::vector<Travel> find_travels(const Fall& fall) {
    constexpr float kInterval = 0.1F;  // seconds
    constexpr float kTumblingSpeed = 0.2F;
    std::vector<Cuboid> before = fall.recording().sample(0).cuboids;
    std::vector<Travel> travels(before.size());
    for (int step = 1; static_cast<float>(step - 1) * kInterval < fall.stop(); ++step) {
        const float time = std::min(static_cast<float>(step) * kInterval, fall.stop());
        std::vector<Cuboid> now = fall.recording().sample(time).cuboids;
        travels.resize(now.size());
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (i >= before.size() || now[i].part != before[i].part) {
                travels[i].last_fast = travels[i].last_split = time;
            } else if (distance(now[i].pose.position, before[i].pose.position) > kTumblingSpeed * kInterval) {
                travels[i].last_fast = time;
            }
        }
        before = std::move(now);
    }
    for (const Event& event : fall.recording().events(0, fall.stop())) {
        if (const auto* release = event.as<event::Release>()) travels[release->body].released = event.time;
    }
    for (std::size_t i = 0; i < before.size(); ++i) travels[i].released = travels[before[i].piece].released;
    return travels;
}

}  // namespace dc
