#include "physics/strips.h"

#include <map>
#include <set>

#include "support/catch.h"

namespace dc::physics {

TEST_CASE("jobs that run at once never cache impulses with the same body") {
    Bodies bodies;
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 100; ++column)
            bodies.add({.pose = {{1.02F * static_cast<float>(column - 50), static_cast<float>(row) + 0.7F, 0}}});
    }
    // It comes last, so it is the `b` of its contacts with every strip.
    const int beam = bodies.add({.half = {52, 0.1F, 0.6F}, .pose = {{0, 0.1F, 0}}, .pinned = true});

    const WorldDesc world;
    ThreadPool pool(1);
    BroadPhase broad;
    Strips strips;
    bodies.begin_step();
    broad.find_pairs(bodies, kSse2Kernels, world.step, world.max_pairs, pool);
    strips.cut(bodies, broad);
    REQUIRE(strips.count() > 2);

    std::map<int, std::set<int>> jobs_by_body;
    for (int list = 0; list < broad.list_count(); ++list) {
        for (const Pair pair : broad.pairs(list)) {
            const int job = strips.job_of(pair, broad.shapes());
            if (job != strips.count()) jobs_by_body[pair.b].insert(job);
        }
    }
    REQUIRE(jobs_by_body.contains(beam));
    for (const auto& [body, jobs] : jobs_by_body) {
        CAPTURE(body);
        CHECK(*jobs.rbegin() - *jobs.begin() <= 1);
    }
}

}  // namespace dc::physics
