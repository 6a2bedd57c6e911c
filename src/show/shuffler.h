// Chooses, cycle by cycle, what the settings leave open.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "settings/settings.h"
#include "show/camera/camera_plans.h"
#include "show/deck.h"
#include "show/endings/ending.h"
#include "show/patterns/user_patterns.h"
#include "show/stage_shuffler.h"
#include "show/structures/structure_list.h"
#include "show/timing.h"
#include "show/tone.h"
#include "show/wall/wall.h"

namespace dc {

// The ListNames of this product: all that each list setting can choose from.
std::vector<std::string> list_names(std::string_view key);

// Why no fall can be made of the chosen structures and patterns, or "" if one can.
std::string structure_conflict(const Settings& settings);

// What the settings say, or else one at random. Each draws from `random` either way.
int draw_size(const Settings& settings, Random& random);
Shape draw_shape(const Settings& settings, Random& random);
StoneKind draw_stone(const Settings& settings, Random& random);

Suits suits(const MaterialKind& material, const StageKind& stage, Tone tone);

struct FallPlan {
    const Pattern* pattern = nullptr;
    int size = 0;
    Shape shape = Shape::cube;
    StoneKind stone = StoneKind::soft;
    std::uint64_t seed = 0;
    StageChoice stage;
    const MaterialKind* material = &all_materials().front();
    const CameraPlan* camera = &all_camera_plans().front();
    bool slow_motion = false;
    const EndingKind* ending = &all_endings().front();
    const EndingKind* spare_ending = &all_endings().front();  // for where that one will not serve
    float rest = kRestTime;                                   // in the cycle's time
    float speed = 1;                                          // at which the cycle is played
    int max_cuboids = kMaxCuboids;                            // with the parts that pieces split into
    const StructureKind* structure = &all_structures().front();
    bool shows_time = false;                     // before its ending, which is then `rebuild`
    std::optional<std::uint64_t> material_seed;  // where it must look as in the fall before
};

// What a fall must suit.
struct Occasion {
    Tone tone;
    StageChoice stage;
    bool hurried = false;  // it is simulated while it plays, so there is no time to foresee all of it
    bool figure = false;   // words or a logo stand in place of a structure
    bool shows_time = false;
};

class Shuffler {
public:
    Shuffler(Settings settings, std::uint64_t seed, Size canvas, int max_cuboids, bool in_turn = false,
             const PrintSink& print = {});

    // Draws a structure, and then a pattern, a material, a camera plan and an ending. Of each list, all that suit are
    // drawn before any repeats, and none twice running unless it is the only one.
    FallPlan next(const Occasion& occasion = {});

    // The last plan's spare ending was used.
    void note_spare_ending(const EndingKind& used) { endings_.replace_last(&used); }

    // Leaves a pattern out from now on. When none of the chosen is left, the shipped ones play.
    void drop(const Pattern& pattern);

private:
    void deal_structures();
    const StructureKind* draw_structure();
    void choose_structure_and_pattern(FallPlan& plan);
    void choose_camera_and_ending(FallPlan& plan, const Occasion& occasion);

    Settings settings_;
    Random random_;
    Size canvas_;
    int max_cuboids_;
    std::vector<Pattern> available_;
    Deck<Pattern> patterns_;
    Deck<Pattern> figure_patterns_;
    std::optional<Deck<StructureKind>> structures_;
    std::optional<bool> wall_next_;  // set if every other fall is the wall, which is then not in the deck
    const Pattern* last_pattern_ = nullptr;
    Deck<MaterialKind> materials_;
    Deck<CameraPlan> cameras_;
    Deck<EndingKind> endings_;
    Random slow_motions_;
    bool was_slow_ = false;
    bool ended_low_ = false;
    bool in_turn_;
    bool raise_logged_ = false;
};

}  // namespace dc
