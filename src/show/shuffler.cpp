#include "show/shuffler.h"

#include <stdexcept>
#include <utility>

#include "base/log.h"
#include "base/portable_math.h"
#include "settings/name_list.h"
#include "settings/text.h"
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

// The names, from those given, of the structures that one of the patterns suits.
std::vector<std::string> suited(std::vector<std::string> structures, std::span<const Pattern* const> patterns) {
    std::erase_if(structures, [&](const std::string& name) {
        return std::ranges::none_of(patterns, [&](const Pattern* pattern) { return pattern->suits(name); });
    });
    return structures;
}

std::vector<std::string> wanted_structures(const Settings& settings) {
    if (!settings.structures.empty()) return settings.structures;
    return settings.camera == CameraMode::fixed ? std::vector<std::string>{"wall"} : names_of(all_structures());
}

// Those of the chosen that suit words and logos, or else all that do.
std::vector<std::string> figure_patterns(std::span<const Pattern* const> chosen) {
    std::vector<std::string> names;
    for (const Pattern* pattern : chosen) {
        if (pattern->traits.figures) names.push_back(pattern->name);
    }
    if (!names.empty()) return names;
    for (const Pattern& pattern : all_patterns()) {
        if (pattern.traits.figures) names.push_back(pattern.name);
    }
    return names;
}

}  // namespace

std::string structure_conflict(const Settings& settings) {
    const std::vector<Pattern> available = with_traits(available_patterns(settings.patterns), settings.patterns);
    const Deck<Pattern> patterns(available, settings.patterns, Random(0), true);
    const std::vector<std::string> wanted = wanted_structures(settings);
    if (!suited(wanted, patterns.items()).empty()) return "";
    return "none of the chosen patterns can bring down " + join_names(wanted, " or ") +
           (settings.structures.empty() ? ", which is all that a fixed camera shows" : "") + "; they are for " +
           join_names(suited(names_of(all_structures()), patterns.items()), ", ");
}

std::vector<std::string> list_names(std::string_view key) {
    if (key == "patterns") return names_of(available_patterns());
    if (key == "structures") return names_of(all_structures());
    if (key == "stages") return names_of(all_stages());
    if (key == "materials") return names_of(all_materials());
    if (key == "endings") return names_of(all_endings());
    throw std::logic_error("the list setting " + std::string(key) + " has no names");
}

int draw_size(const Settings& settings, Random& random) {
    const float spread = portable::pow(kMaxRandomSize / kMinRandomSize, random.unit());
    return settings.size.value_or(static_cast<int>(kMinRandomSize * spread));
}

Shape draw_shape(const Settings& settings, Random& random) {
    return settings.shape.value_or(static_cast<Shape>(random.below(4)));
}

StoneKind draw_stone(const Settings& settings, Random& random) {
    return settings.stone.value_or(static_cast<StoneKind>(random.below(4)));
}

Suits suits(const MaterialKind& material, const StageKind& stage, Tone tone) {
    if (looks_poor(material, stage)) return Suits::never;
    return makes_grey_heap(material, tone) ? Suits::poorly : Suits::well;
}

Shuffler::Shuffler(Settings settings, std::uint64_t seed, Size canvas, int max_cuboids, bool in_turn,
                   const PrintSink& print)
    : settings_(std::move(settings)),
      random_(seed),
      canvas_(canvas),
      max_cuboids_(max_cuboids),
      available_(with_traits(available_patterns(settings_.patterns, print), settings_.patterns)),
      patterns_(available_, settings_.patterns, Random(seed, 1), in_turn),
      figure_patterns_(all_patterns(), figure_patterns(patterns_.items()), Random(seed, 6), in_turn),
      materials_(all_materials(), settings_.materials, Random(seed, 2), in_turn),
      cameras_(all_camera_plans(), {}, Random(seed, 3), false),
      endings_(all_endings(), settings_.endings, Random(seed, 4), in_turn),
      slow_motions_(seed, 5),
      in_turn_(in_turn) {
    deal_structures();
}

// Where the patterns suit none of the wanted structures, the wall stands in, or else whatever they do suit.
void Shuffler::deal_structures() {
    std::vector<std::string> names;
    if (has_room_for_structures(canvas_)) names = suited(wanted_structures(settings_), patterns_.items());
    if (names.empty()) names = suited({"wall"}, patterns_.items());
    if (names.empty()) names = suited(names_of(all_structures()), patterns_.items());
    Random random(random_.next());
    wall_next_.reset();
    if (settings_.structures.empty() && !in_turn_ && names.size() > 1 && std::erase(names, "wall") > 0)
        wall_next_ = random.chance(0.5F);
    structures_.emplace(all_structures(), names, random, in_turn_);
}

const StructureKind* Shuffler::draw_structure() {
    if (wall_next_ && std::exchange(*wall_next_, !*wall_next_)) return &all_structures().front();
    return structures_->draw([&](const StructureKind& structure) {
        const auto is_new = [&](const Pattern* pattern) {
            return pattern != last_pattern_ && pattern->suits(structure.name);
        };
        return std::ranges::any_of(patterns_.items(), is_new) ? Suits::well : Suits::poorly;
    });
}

void Shuffler::choose_structure_and_pattern(FallPlan& plan) {
    if (in_turn_ && settings_.structures.empty()) {
        // The patterns lead, and each falls on the first structure that it suits.
        const auto is_dealt = [&](const StructureKind* structure) { return plan.pattern->suits(structure->name); };
        do plan.pattern = patterns_.draw();
        while (std::ranges::none_of(structures_->items(), is_dealt));
        plan.structure = *std::ranges::find_if(structures_->items(), is_dealt);
        return;
    }
    plan.structure = draw_structure();
    const auto judge = [&](const Pattern& pattern) {
        return pattern.suits(plan.structure->name) ? Suits::well : Suits::never;
    };
    do plan.pattern = patterns_.draw(judge);
    while (judge(*plan.pattern) != Suits::well);
    last_pattern_ = plan.pattern;
}

void Shuffler::drop(const Pattern& pattern) {
    std::vector<std::string> rest;
    for (const Pattern* other : patterns_.items()) {
        if (other != &pattern) rest.push_back(other->name);
    }
    patterns_ = Deck<Pattern>(rest.empty() ? all_patterns() : available_, rest, Random(random_.next()), in_turn_);
    deal_structures();
}

void Shuffler::choose_camera_and_ending(FallPlan& plan, const Occasion& occasion) {
    const bool own = plan.pattern->traits.builds;
    const std::vector<std::string_view>& views = (own ? find_structure("city") : plan.structure)->cameras;
    plan.camera = cameras_.draw([&](const CameraPlan& camera) {
        const auto named = views.empty() ? std::ranges::count(plan.pattern->traits.cameras, camera.name)
                                         : std::ranges::count(views, camera.name);
        if (named == 0) return Suits::never;
        // From low down, one heap looks much like another.
        return camera.ends_low() && ended_low_ ? Suits::poorly : Suits::well;
    });
    ended_low_ = plan.camera->ends_low();
    plan.slow_motion = was_slow_ = slow_motions_.chance(kSlowMotionChance) && !was_slow_;
    plan.speed = static_cast<float>(settings_.speed);
    if (settings_.rest) plan.rest = static_cast<float>(*settings_.rest * settings_.speed);

    using enum StructureKind::Remains;
    const bool moving = settings_.camera == CameraMode::moving;
    const bool wave = plan.structure->remains == field && !own && moving && settings_.endings.empty();
    const bool slow_to_know = count_cuboids(canvas_, plan.size, plan.shape) > kMaxForeseenCuboids;
    const bool possible = moving && (plan.structure->remains == heap || own) && !occasion.figure;
    const bool can_foresee = possible && !occasion.hurried && !slow_to_know;
    plan.ending = wave ? &wave_ending() : endings_.draw([&](const EndingKind& ending) {
        return can_foresee || !ending.needs_whole_fall ? Suits::well : Suits::never;
    });
    const EndingKind* spare = endings_.spare([](const EndingKind& ending) { return !ending.needs_whole_fall; });
    if (spare != nullptr) plan.spare_ending = spare;
    if (plan.ending->needs_whole_fall && !possible && !wave) plan.ending = plan.spare_ending;
    plan.shows_time = occasion.shows_time;
    if (plan.shows_time) plan.ending = plan.spare_ending = find_ending("rebuild");
}

FallPlan Shuffler::next(const Occasion& occasion) {
    // Everything is drawn whether it is used or not, so that fixing one setting leaves the rest of a show as it was.
    const int wanted = draw_size(settings_, random_);
    FallPlan plan{.shape = draw_shape(settings_, random_),
                  .stone = draw_stone(settings_, random_),
                  .seed = random_.next(),
                  .stage = occasion.stage};
    if (occasion.figure) {
        plan.pattern = figure_patterns_.draw();
    } else {
        choose_structure_and_pattern(plan);
    }
    plan.material =
        materials_.draw([&](const MaterialKind& material) { return suits(material, *plan.stage.kind, occasion.tone); });
    if (const MaterialKind* needed = find_material(plan.pattern->traits.material)) plan.material = needed;
    plan.max_cuboids = max_cuboids_;
    plan.size = size_within(canvas_, wanted, plan.shape, max_cuboids_);
    choose_camera_and_ending(plan, occasion);
    // Its own strokes decide how much smaller a figure's cubes are.
    if (occasion.figure) {
        plan.size = settings_.size.value_or(*Settings{}.size);
        return plan;
    }
    if (plan.size != wanted && !std::exchange(raise_logged_, true)) {
        const bool too_many = count_cuboids(canvas_, plan.size - 1, plan.shape) > max_cuboids_;
        const std::string reason =
            too_many ? " to stay within " + std::to_string(max_cuboids_) + " cuboids" : " for a wall so long or tall";
        log_line("size raised from " + std::to_string(wanted) + " to " + std::to_string(plan.size) + reason);
    }
    return plan;
}

}  // namespace dc
