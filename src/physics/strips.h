// Shares the solver's work out in space. The world is cut across x into strips with about as many moving bodies each.
// Job n solves the contacts within strip n and between strips n and n + 1, so the even jobs can run at once, and so
// can the odd ones. One last job takes what fits neither: the contacts of balls and slabs, and the odd one that spans a
// strip. The cut depends on the bodies alone, so any number of threads gives the same result.
#pragma once

#include "physics/collision/broad_phase.h"

namespace dc::physics {

inline constexpr int kStaticBody = -1;

class Strips {
public:
    static constexpr int kMaxStrips = 32;

    // Also numbers the solver bodies: strip by strip, then balls, then slabs.
    void cut(const Bodies& bodies, const BroadPhase& broad);

    // Also the number of the last job.
    int count() const { return count_; }
    // A contact's impulses are cached with its body `b`, so that one counts even if it is still.
    int job_of(Pair pair, std::span<const Shape> shapes) const {
        std::uint32_t strips = places_[pair.b + 1].strips;
        if (strips == 0) strips = 1U << strip_of_bin_[bin_at(shapes[pair.b].box.position.x)];
        strips |= places_[pair.a + 1].strips;
        const int first = std::countr_zero(strips);
        return strips >> first > 3 ? count_ : first;
    }

    // Strips count() and count() + 1 hold the balls and the slabs.
    int first_solver_id(int strip) const { return first_solver_id_[strip]; }
    int solver_body_count() const { return static_cast<int>(owners_.size()); }
    // kStaticBody for one that is still, or for kFloor.
    int solver_id(int body) const { return places_[body + 1].solver_id; }
    // The body, or for a slab one of its bodies.
    int owner(int index) const { return owners_[index]; }
    // Whether `job` can write to that body while the other jobs of its turn run.
    bool may_touch(int job, int body) const {
        const int id = solver_id(body);
        return id == kStaticBody || job == count_ ||
               (id >= first_solver_id(job) && id < first_solver_id(std::min(job + 2, count_)));
    }

private:
    static constexpr int kBins = 1024;

    int bin_at(float x) const { return static_cast<int>(std::clamp((x - left_) * bins_per_edge_, 0.0F, kBins - 1.0F)); }
    void place_cuts();

    struct Cuboid {
        int body = 0;
        float x = 0;
    };

    struct Place {
        int solver_id = kStaticBody;
        std::uint32_t strips = 0;  // a bit for each that its contacts write to: none, one or all
    };

    int count_ = 1;
    float left_ = 0;
    float bins_per_edge_ = 1;
    std::array<std::uint8_t, kBins> strip_of_bin_{};
    std::array<int, kMaxStrips + 3> first_solver_id_{};
    std::vector<Cuboid> cuboids_;
    std::vector<Place> places_;  // the floor's, then by body
    std::vector<int> owners_;
};

}  // namespace dc::physics
