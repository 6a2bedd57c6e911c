// Chooses and makes each cycle's stage. Shows that stand side by side share one, and so have the same stage and light
// in their nth cycles.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "scenery/material_list.h"
#include "scenery/stage_list.h"
#include "settings/settings.h"
#include "show/deck.h"

namespace dc {

struct StageRequest {
    float brightness = 0.5F;  // the picture's
    bool night = false;       // keep to dark stages, if any is allowed
};

struct StageChoice {
    const StageKind* kind = &all_stages().front();
    std::uint64_t seed = 0;
};

// Called from the shows' workers.
class StageShuffler {
public:
    StageShuffler(const Settings& settings, std::uint64_t seed, int shows = 1, bool in_turn = false);

    // Waits until every show has asked, and suits the darkest of their pictures. Empty if it was told to stop.
    std::optional<StageChoice> next(StageRequest request, const std::stop_token& stop = {});

    std::uint64_t seed() const { return seed_; }

    // A show that has ended, for which the others no longer wait.
    void leave();

    // Slow. Walls of one width get the same object.
    std::shared_ptr<const Stage> make(const StageKind& kind, const StageDesc& desc);

private:
    void draw_if_all_asked();

    std::mutex mutex_;
    std::condition_variable_any drawn_;
    Deck<StageKind> stages_;
    Deck<MaterialKind> materials_;  // only to know which are allowed
    std::uint64_t seed_;
    Random seeds_;
    int shows_;
    std::vector<StageRequest> requests_;
    int round_ = 0;
    StageChoice choice_;

    std::mutex making_;
    std::vector<std::weak_ptr<const Stage>> made_;
};

}  // namespace dc
