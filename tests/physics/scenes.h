// Small worlds for the solver's tests, and what to measure in them.
#pragma once

#include <vector>

#include "base/random.h"
#include "physics/trial/heap.h"
#include "physics/world.h"

namespace dc {

inline constexpr float kTestGravity = 30;
inline constexpr float kTestStep = 1.0F / 60;
inline const vec3 kTileHalf{0.5F, 0.5F, 0.15F};
inline const vec3 kBrickHalf{1, 0.5F, 0.5F};
inline const WorldDesc kWeightless{.gravity = vec3(0)};

// A World that remembers what was put in it.
class Yard : public World {
public:
    explicit Yard(const WorldDesc& desc = {}) : World(desc), gravity_(desc.gravity) {}

    int put(const BodyDesc& desc) {
        descs_.push_back(desc);
        return add(desc);
    }

    // Row by row from the floor, centred on x = 0, with a little play between neighbours as in the show.
    std::vector<int> put_wall(int columns, int rows, BodyDesc piece) {
        std::vector<int> ids;
        const vec3 foot = piece.pose.position;
        for (int i = 0; i < columns * rows; ++i) {
            const int row = i / columns;
            const float x = (i % columns - (columns - 1) / 2.0F) * (2 * piece.half.x + 0.02F);
            piece.pose.position = foot + vec3(x, (2 * row + 1) * piece.half.y, 0);
            ids.push_back(put(piece));
        }
        return ids;
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) step();
    }

    // False if some body is still awake after that long.
    bool sleeps_within(int steps) {
        for (int i = 0; i < steps && awake_count() > 0; ++i) step();
        return awake_count() == 0;
    }

    float mass(int body) const {
        const BodyDesc& desc = descs_[body];
        const vec3 half = desc.half;
        return desc.density * (is_ball(body) ? 4 * kPi / 3 * half.x * half.x * half.x : 8 * half.x * half.y * half.z);
    }

    // About the body's own centre.
    vec3 spin_momentum(int body) const {
        const vec3 s = descs_[body].half * descs_[body].half;
        const vec3 inertia = is_ball(body) ? vec3(0.4F * s.x) : vec3(s.y + s.z, s.x + s.z, s.x + s.y) / 3.0F;
        const quat rotation = pose(body).rotation;
        return rotation * (inertia * (conjugate(rotation) * motion(body).spin)) * mass(body);
    }

    vec3 momentum() const {
        vec3 sum(0);
        for (int body = 0; body < body_count(); ++body) sum += motion(body).velocity * mass(body);
        return sum;
    }

    double energy() const {
        double sum = 0;
        for (int body = 0; body < body_count(); ++body) {
            const Motion now = motion(body);
            sum += mass(body) * (dot(now.velocity, now.velocity) / 2.0 - dot(gravity_, pose(body).position)) +
                   dot(now.spin, spin_momentum(body)) / 2.0;
        }
        return sum;
    }

    trial::HeapFigures heap() const {
        std::vector<trial::Cuboid> cuboids;
        for (int body = 0; body < body_count(); ++body) {
            if (!is_ball(body)) cuboids.push_back({pose(body), descs_[body].half});
        }
        return trial::measure_heap(cuboids);
    }

    std::vector<Pose> poses() const {
        std::vector<Pose> all(body_count());
        for (int body = 0; body < body_count(); ++body) all[body] = pose(body);
        return all;
    }

    // Sets a wall's cuboids going, so that it falls towards +z.
    void upset(std::span<const int> cuboids, Random& random) {
        for (const int id : cuboids)
            push(id, {random.in_ball() * vec3(1, 0, 2) + vec3(0, 0, pose(id).position.y / 4), random.in_ball()});
    }

private:
    bool is_ball(int body) const { return descs_[body].form == BodyDesc::Form::ball; }

    vec3 gravity_{0};
    std::vector<BodyDesc> descs_;
};

inline BodyDesc ball_at(vec3 centre, float radius, vec3 velocity = vec3(0), float density = 1) {
    return {
        .form = BodyDesc::Form::ball, .half = vec3(radius), .pose = {centre}, .motion = {velocity}, .density = density};
}

}  // namespace dc
