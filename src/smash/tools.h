// The five tools, as commands to a simulation. Its clock is theirs.
#pragma once

#include <deque>
#include <optional>

#include "show/simulation/cue_player.h"

namespace dc {

enum class Tool { hammer, ball, bomb, wrecking_ball, whirlwind };

// What lies under the pointer.
struct Aim {
    vec3 point{0};
    vec3 direction{0};  // of the line of sight
    vec3 eye{0};
    int body = event::kFloor;  // also where the point is in the air
};

// The simulation and the player must outlive it.
class Tools {
public:
    static constexpr int kMaxBalls = 12;  // the oldest makes room for the next

    Tools(Simulation& simulation, CuePlayer& player, const Random& random);

    Aim aim(const Camera& camera, vec2 pixel) const;

    void use(Tool tool, const Aim& aim);
    // For a wrecking ball or a whirlwind, from use() until let_go().
    void follow(const Aim& aim);
    void let_go();

    // Runs the simulation for a tick. Throws Overload.
    const Tick& advance();
    // Whether a wrecking ball or a whirlwind is at work.
    bool busy() const { return wrecker_ || whirl_; }
    // The hammer is only seen. It touches nothing.
    void show_hammer(float time, std::vector<Prop>& props) const;
    void show_whirl(float time, std::vector<Particle>& particles) const;

private:
    // How pieces are thrown from a point.
    struct Blow {
        float radius = 0;
        float speed = 0;
        float drive = 0;  // the share that goes on along the line of sight
    };

    struct Swing {
        float time = 0;
        Aim aim;
    };

    // A tool that follows the pointer.
    struct Dragged {
        vec3 place{0};
        vec3 velocity{0};
        vec3 goal{0};
        vec3 ahead{0};  // away from the viewer, and level
        float from = 0;
        float until = INFINITY;
        int ball = 0;  // a wrecking ball's id
    };

    template <typename Visit>
    void for_each_near(vec3 centre, float radius, const Visit& visit) const;
    Cues breach(const Aim& aim, const Blow& blow, float delay);
    void scatter(const Aim& aim, const Blow& blow);
    void swing_hammer(const Aim& aim);
    void throw_ball(const Aim& aim);
    void set_off_bomb(const Aim& aim);
    void lower_wrecker(const Aim& aim);
    void move_wrecker();
    Wind wind_of(const Dragged& whirl) const;
    void move_whirl();
    std::optional<int> take_spare_id();
    void remove_ball(int id);

    Simulation& simulation_;
    CuePlayer& player_;
    const Structure& structure_;
    Random random_;
    vec3 middle_{0};             // of the structure
    float scale_ = 1;            // of the tools, which grow for a structure that is larger than a wall
    std::vector<bool> cracked_;  // for each side of each piece
    std::deque<int> balls_;      // from the oldest on
    std::vector<int> removed_;   // in this tick
    std::vector<int> spare_ids_;
    std::optional<Swing> swing_;
    std::optional<Dragged> wrecker_;
    std::optional<Dragged> whirl_;
};

}  // namespace dc
