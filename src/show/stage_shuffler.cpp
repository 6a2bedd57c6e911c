#include "show/stage_shuffler.h"

#include <algorithm>

#include "show/tone.h"

namespace dc {
namespace {

// Apart from the streams that a show's Shuffler takes from the same seed.
constexpr std::uint64_t kStageOrderStream = 100;
constexpr std::uint64_t kStageSeedStream = 101;

}  // namespace

StageShuffler::StageShuffler(const Settings& settings, std::uint64_t seed, int shows, bool in_turn)
    : stages_(all_stages(), settings.stages, Random(seed, kStageOrderStream), in_turn),
      materials_(all_materials(), settings.materials, Random(seed), in_turn),
      seed_(seed),
      seeds_(seed, kStageSeedStream),
      shows_(shows) {}

void StageShuffler::draw_if_all_asked() {
    if (requests_.empty() || std::ssize(requests_) < shows_) return;
    const float darkest = std::ranges::min(requests_, {}, &StageRequest::brightness).brightness;
    const bool night = std::ranges::any_of(requests_, &StageRequest::night) &&
                       std::ranges::any_of(stages_.items(), &StageKind::nocturnal);
    const auto paired = [&](const StageKind& stage) {
        return std::ranges::any_of(materials_.items(), [&](auto* material) { return !looks_poor(*material, stage); });
    };
    const StageKind* kind = stages_.draw([&](const StageKind& stage) {
        if (night ? !stage.nocturnal : !paired(stage)) return Suits::never;
        return outshines(stage, darkest) ? Suits::poorly : Suits::well;
    });
    choice_ = {kind, seeds_.next()};
    requests_.clear();
    ++round_;
    drawn_.notify_all();
}

std::optional<StageChoice> StageShuffler::next(StageRequest request, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const int round = round_;
    requests_.push_back(request);
    draw_if_all_asked();
    if (drawn_.wait(lock, stop, [&] { return round_ != round; })) return choice_;
    requests_.pop_back();
    return std::nullopt;
}

void StageShuffler::leave() {
    const std::lock_guard lock(mutex_);
    --shows_;
    draw_if_all_asked();
}

std::shared_ptr<const Stage> StageShuffler::make(const StageKind& kind, const StageDesc& desc) {
    const std::lock_guard lock(making_);
    std::erase_if(made_, [](const auto& stage) { return stage.expired(); });
    for (const std::weak_ptr<const Stage>& made : made_) {
        std::shared_ptr<const Stage> stage = made.lock();
        if (stage && stage->desc.seed == desc.seed && stage->desc.wall_width == desc.wall_width) return stage;
    }
    std::shared_ptr<const Stage> stage = make_stage(desc, kind);
    made_.push_back(stage);
    return stage;
}

}  // namespace dc
