#include "show/shuffler.h"

#include <stdexcept>
#include <utility>

#include "base/log.h"
#include "base/portable_math.h"
#include "settings/name_list.h"
#include "show/patterns/user_patterns.h"
#include "show/wall/wall.h"

namespace dc {
namespace {

// A random size keeps to those that look good and cost little.
constexpr float kMinRandomSize = 18;
constexpr float kMaxRandomSize = 90;
constexpr float kSlowMotionChance = 0.7F;  // after a fall that had none
// With more, the hold would be stretched for long while the whole fall is simulated.
constexpr int kMaxForeseenCuboids = 12000;

template <typename Items>
std::vector<std::string> names_of(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

}  // namespace

std::vector<std::string> list_names(std::string_view key) {
    if (key == "patterns") return names_of(available_patterns());
    if (key == "stages") return names_of(all_stages());
    if (key == "materials") return names_of(all_materials());
    if (key == "endings") return names_of(all_endings());
    throw std::logic_error("the list setting " + std::string(key) + " has no names");
}

Shuffler::Shuffler(Settings settings, std::uint64_t seed, Size canvas, int max_cuboids, bool in_turn,
                   const PrintSink& print)
    : settings_(std::move(settings)),
      random_(seed),
      canvas_(canvas),
      max_cuboids_(max_cuboids),
      available_(with_traits(available_patterns(settings_.patterns, print), settings_.patterns)),
      patterns_(available_, settings_.patterns, Random(seed, 1), in_turn),
      materials_(all_materials(), settings_.materials, Random(seed, 2), in_turn),
      cameras_(all_camera_plans(), {}, Random(seed, 3), false),
      endings_(all_endings(), settings_.endings, Random(seed, 4), in_turn),
      slow_motions_(seed, 5),
      in_turn_(in_turn) {}

void Shuffler::drop(const Pattern& pattern) {
    std::vector<std::string> rest;
    for (const Pattern* other : patterns_.items()) {
        if (other != &pattern) rest.push_back(other->name);
    }
    patterns_ = Deck<Pattern>(rest.empty() ? all_patterns() : available_, rest, Random(random_.next()), in_turn_);
}

void Shuffler::choose_camera_and_ending(FallPlan& plan, bool hurried) {
    plan.camera = cameras_.draw([&](const CameraPlan& camera) {
        if (std::ranges::count(plan.pattern->traits.cameras, camera.name) == 0) return Suits::never;
        // From low down, one heap looks much like another.
        return camera.ends_low() && ended_low_ ? Suits::poorly : Suits::well;
    });
    ended_low_ = plan.camera->ends_low();
    plan.slow_motion = was_slow_ = slow_motions_.chance(kSlowMotionChance) && !was_slow_;
    plan.speed = static_cast<float>(settings_.speed);
    if (settings_.rest) plan.rest = static_cast<float>(*settings_.rest * settings_.speed);

    const bool slow_to_know = count_cuboids(canvas_, plan.size, plan.shape) > kMaxForeseenCuboids;
    const bool can_foresee = settings_.camera == CameraMode::moving && !hurried && !slow_to_know;
    plan.ending = endings_.draw(
        [&](const EndingKind& ending) { return can_foresee || !ending.needs_whole_fall ? Suits::well : Suits::never; });
    const EndingKind* spare = endings_.spare([](const EndingKind& ending) { return !ending.needs_whole_fall; });
    if (spare != nullptr) plan.spare_ending = spare;
    if (plan.ending->needs_whole_fall && settings_.camera == CameraMode::fixed) plan.ending = plan.spare_ending;
}

FallPlan Shuffler::next(const Occasion& occasion) {
    // Everything is drawn whether it is used or not, so that fixing one setting leaves the rest of a show as it was.
    const float spread = portable::pow(kMaxRandomSize / kMinRandomSize, random_.unit());
    const int wanted = settings_.size.value_or(static_cast<int>(kMinRandomSize * spread));
    FallPlan plan{.pattern = patterns_.draw(),
                  .shape = settings_.shape.value_or(static_cast<Shape>(random_.below(4))),
                  .stone = settings_.stone.value_or(static_cast<StoneKind>(random_.below(4))),
                  .seed = random_.next(),
                  .stage = occasion.stage};
    plan.material = materials_.draw([&](const MaterialKind& material) {
        if (looks_poor(material, *plan.stage.kind)) return Suits::never;
        return makes_grey_heap(material, occasion.tone) ? Suits::poorly : Suits::well;
    });
    plan.max_cuboids = max_cuboids_;
    plan.size = size_within(canvas_, wanted, plan.shape, max_cuboids_);
    choose_camera_and_ending(plan, occasion.hurried);
    if (plan.size != wanted && !std::exchange(raise_logged_, true)) {
        const bool too_many = count_cuboids(canvas_, plan.size - 1, plan.shape) > max_cuboids_;
        const std::string reason =
            too_many ? " to stay within " + std::to_string(max_cuboids_) + " cuboids" : " for a wall so long or tall";
        log_line("size raised from " + std::to_string(wanted) + " to " + std::to_string(plan.size) + reason);
    }
    return plan;
}

}  // namespace dc
