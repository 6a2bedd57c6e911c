#include "show/patterns/pattern_list.h"

#include <map>

#include "show/patterns/lua/binding.h"

namespace dc {

// Each is in the file of its name.
using WallPlanner = Cues(const WallLayout& wall, Random& random);
WallPlanner plan_crumble, plan_blast, plan_wrecking_ball, plan_cannonade, plan_topple, plan_domino, plan_implode,
    plan_earthquake, plan_vortex, plan_hourglass, plan_zero_gravity, plan_windows, plan_twist, plan_ripple;

using Planner = Cues(const Structure& structure, Random& random);
Planner plan_city_domino, plan_city_implode, plan_city_wrecking_ball, plan_city_earthquake, plan_tower_unzip,
    plan_tower_cannonade, plan_tower_blast, plan_dominoes_domino;

namespace {

using Names = std::vector<std::string>;

// `on_wall` plans for the structures named in `walls`, where "figure" stands for words and logos. Each of the `others`
// has a planner of its own.
Pattern built_in(std::string name, std::string summary, std::string japanese, WallPlanner* on_wall, Names cameras,
                 Names walls, const std::map<std::string_view, Planner*>& others = {}) {
    for (const auto& [structure, planner] : others) walls.emplace_back(structure);
    const bool figures = std::erase(walls, "figure") > 0;
    const auto plan = [=](const Structure& structure, Random& random) {
        return structure.wall ? on_wall(*structure.wall, random) : others.at(structure.kind)(structure, random);
    };
    return {std::move(name),
            std::move(summary),
            std::move(japanese),
            plan,
            {.structures = std::move(walls), .cameras = std::move(cameras), .figures = figures}};
}

struct ShippedScript {
    std::string_view name;
    std::string_view text;
};

Pattern shipped_pattern(const ShippedScript& shipped) {
    const Script script{std::string(shipped.name) + ".lua", std::string(shipped.text)};
    ScriptResult described = describe_script(script);
    return {.name = std::string(shipped.name),
            .summary = std::move(described.about),
            .summary_japanese = std::move(described.about_japanese),
            .plan = [script](const Structure& structure,
                             Random& random) { return run_script(script, structure, random).cues; },
            .traits = std::move(described.traits),
            .source = shipped.text};
}

std::vector<Pattern> make_patterns() {
    // clang-format off
    std::vector<Pattern> patterns{
        built_in("crumble", "It gives way from one spot and the ruin spreads", "一か所から崩れ始め、崩壊が広がります",
                 plan_crumble, {"wide", "low", "orbit", "follow", "front"}, {"wall", "steps", "figure"}),
        built_in("blast", "An explosion behind the wall throws cuboids at you", "壁の裏で爆発し、ブロックが手前に飛び散ります",
                 plan_blast, {"wide", "low", "orbit", "follow", "flank", "front"}, {"wall", "steps", "figure"},
                 {{"tower", plan_tower_blast}}),
        built_in("wrecking-ball", "An iron ball swings through, and back", "鉄球が壁を打ち抜き、また戻ってきます",
                 plan_wrecking_ball, {"wide", "low", "orbit", "follow", "front"}, {"wall", "figure"},
                 {{"city", plan_city_wrecking_ball}}),
        built_in("cannonade", "Shots punch holes until it fails", "砲弾が次々に穴を開け、やがて崩れます",
                 plan_cannonade, {"wide", "low", "orbit", "follow", "front"}, {"wall", "steps", "figure"},
                 {{"tower", plan_tower_cannonade}}),
        built_in("topple", "The whole wall leans, falls and bursts on the floor", "壁全体が傾いて倒れ、床で砕けます",
                 plan_topple, {"wide", "orbit", "flank"}, {"wall", "steps", "figure"}),
        built_in("domino", "Columns, towers or dominoes go over one after another", "柱やビルやドミノが次々に倒れていきます",
                 plan_domino, {"wide", "low", "orbit", "follow", "flank"}, {"wall", "steps", "figure"},
                 {{"city", plan_city_domino}, {"dominoes", plan_dominoes_domino}}),
        built_in("implode", "The base is cut and it sinks into its own dust", "土台が砕かれ、土煙の中に沈みます",
                 plan_implode, {"wide", "low", "orbit", "flank", "front"}, {"wall", "steps", "figure"},
                 {{"city", plan_city_implode}}),
        built_in("earthquake", "It shakes, cracks run, and slabs drop", "揺れて亀裂が走り、壁が塊になって落ちます",
                 plan_earthquake, {"wide", "low", "orbit", "follow", "flank", "front"}, {"wall", "steps"},
                 {{"city", plan_city_earthquake}}),
        built_in("vortex", "A whirlwind crosses and carries cuboids up", "竜巻が横切り、ブロックを巻き上げます",
                 plan_vortex, {"wide", "low", "orbit", "follow", "flank", "front"}, {"wall", "figure"}),
        built_in("hourglass", "The wall lifts, and drains through a point into a cone", "壁が浮き上がり、砂時計のように流れ落ちます",
                 plan_hourglass, {"wide", "low", "flank", "front"}, {"wall"}),
        built_in("zero-gravity", "Cuboids drift apart and hang, then gravity returns", "ブロックが宙に漂い、やがて重力が戻ります",
                 plan_zero_gravity, {"wide", "low", "orbit", "flank", "front"}, {"wall", "figure"}),
        built_in("windows", "Open windows tip out and shatter, then the wallpaper", "ウィンドウが一枚ずつ倒れて砕け、最後に壁紙が崩れます",
                 plan_windows, {"wide", "low", "orbit", "follow", "flank", "front"}, {"wall", "steps"}),
        built_in("twist", "The wall winds into a spiral and flies apart", "壁がらせん状にねじれ、飛び散ります",
                 plan_twist, {"wide", "orbit", "flank", "front"}, {"wall", "figure"}),
        built_in("ripple", "Rings spread as on a pond; the last throws it down", "波紋が壁に広がり、最後の波で崩れ落ちます",
                 plan_ripple, {"wide", "orbit", "flank", "front"}, {"wall", "steps", "figure"}),
        built_in("unzip", "One breach runs round the keep in a spiral", "一つの裂け目から、らせん状にほどけていきます",
                 nullptr, {}, {}, {{"tower", plan_tower_unzip}}),
    };
    // clang-format on
    // Every file in scripts/.
    const std::vector<ShippedScript> scripts{
#include "shipped_scripts.inc"
    };
    for (const ShippedScript& script : scripts) patterns.push_back(shipped_pattern(script));
    return patterns;
}

}  // namespace

std::span<const Pattern> all_patterns() {
    static const std::vector<Pattern> patterns = make_patterns();
    return patterns;
}

const Pattern* find_pattern(std::string_view name) {
    const std::span<const Pattern> patterns = all_patterns();
    const auto found = std::ranges::find(patterns, name, &Pattern::name);
    return found == patterns.end() ? nullptr : &*found;
}

}  // namespace dc
