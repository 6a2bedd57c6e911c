// Works out the moving camera, a step at a time. Each step has a goal: the view that the plan asks for, framed round
// what will move in the next kLookAhead seconds, and clear of it. The camera makes for the goal at a limited speed,
// through a smoothing filter whose delay is about as long, so it neither cuts nor hurries.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "base/random.h"
#include "show/camera/camera_plans.h"
#include "show/camera/framing.h"
#include "show/fall.h"

namespace dc {

inline constexpr float kCameraStep = 0.1F;  // seconds

// Views at even times, and a smooth curve through them.
class CameraPath {
public:
    // It leaves the first view from a standstill.
    explicit CameraPath(const View& first) : views_{first, first} {}

    void extend(std::span<const View> views) { views_.insert(views_.end(), views.begin(), views.end()); }
    float duration() const { return static_cast<float>(views_.size() - 2) * kCameraStep; }

    // A quadratic B-spline.
    View at(float time) const {
        const float place = std::clamp(time, 0.0F, duration()) / kCameraStep;
        const std::size_t last = views_.size() - 1;
        const std::size_t index = std::min(static_cast<std::size_t>(place), last - 1);
        const float share = place - static_cast<float>(index);
        const View from = views_[index].towards(views_[index + 1], (1 + share) / 2);
        return from.towards(views_[index + 1].towards(views_[std::min(index + 2, last)], share / 2), share);
    }

private:
    std::vector<View> views_;
};

class CameraPlanner {
public:
    // The fall must outlive it.
    CameraPlanner(const Fall& fall, const CameraPlan& plan, Random random);

    // Of the next step, in the cycle's time.
    float time() const;

    // Before the heap comes into view.
    void replace_heap_shot(const HeapShot& shot) { plan_.heap = shot; }
    // From the next step on, it shows the heap, and the wall's place up to this height.
    void pull_back(float height);

    // The fall must be recorded up to fall_time + kLookAhead, or to its end.
    View step(float fall_time);
    // In place of step(), for a fixed camera.
    View stay();

private:
    struct Glimpse {
        std::vector<vec3> action;     // a sample of what moves fast, and where it will land
        std::vector<vec3> stirring;   // a sample of what moves at all
        std::vector<vec3> obstacles;  // all that is near the camera
    };

    struct Heap {
        float since = 0;
        View view;
        float half_length = 0;  // along x, for a track
    };

    void look_ahead(float until);
    Glimpse glimpse(float time);
    float tilt_for(float planned) const;
    void hold_extent(Framing& framing) const;
    View fall_goal() const;
    View frame_fall(float focal) const;
    View close_in(const View& whole) const;
    Heap plan_heap() const;
    View heap_goal() const;
    View back_off(View goal) const;
    View rise_over_heap(View goal) const;
    View rise_over_ground(View goal) const;
    View keep_distance(View goal) const;
    View follow(const View& goal);

    const Fall& fall_;
    CameraPlan plan_;
    View usual_;             // of a wall on this canvas, which is the measure for lenses and speeds
    float radius_ = 0;       // of the largest piece
    float margin_ = 0;       // that a piece needs round its centre, to be in the frame
    float least_field_ = 0;  // that the canvas's height may show
    float turn_;             // scales the plan's yaws: the side, and less for a long wall
    int steps_ = 0;
    int glimpses_ = 0;
    std::vector<vec3> outline_;  // the outermost corners of a structure that is no plain wall
    std::deque<Glimpse> recent_;
    std::vector<vec3> sample_;  // of all cuboids, at the latest glimpse
    std::optional<Heap> heap_;
    std::optional<View> pulled_back_;
    std::array<View, 4> filter_;  // from the goal at its limited speed to the camera
};

}  // namespace dc
