#include "show/patterns/pattern_list.h"

#include <algorithm>

#include "show/patterns/lua/binding.h"

namespace dc {

// Each is in the file of its name.
using WallPlanner = Cues(const WallLayout& wall, Random& random);
WallPlanner plan_crumble, plan_blast, plan_wrecking_ball, plan_cannonade, plan_topple, plan_domino, plan_implode,
    plan_earthquake, plan_vortex, plan_hourglass, plan_zero_gravity, plan_windows, plan_twist, plan_ripple;

namespace {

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
            .plan = [script](const WallLayout& wall, Random& random) { return run_script(script, wall, random).cues; },
            .traits = std::move(described.traits),
            .source = shipped.text};
}

std::vector<Pattern> make_patterns() {
    // clang-format off
    std::vector<Pattern> patterns{
        {"crumble", "It gives way from one spot and the ruin spreads", "一か所から崩れ始め、崩壊が広がります",
         plan_crumble, {{"wide", "low", "orbit", "follow", "front"}}},
        {"blast", "An explosion behind the wall throws cuboids at you", "壁の裏で爆発し、ブロックが手前に飛び散ります",
         plan_blast, {{"wide", "low", "orbit", "follow", "flank", "front"}}},
        {"wrecking-ball", "An iron ball swings through, and back", "鉄球が壁を打ち抜き、また戻ってきます",
         plan_wrecking_ball, {{"wide", "low", "orbit", "follow", "front"}}},
        {"cannonade", "Shots punch holes until it fails", "砲弾が次々に穴を開け、やがて崩れます",
         plan_cannonade, {{"wide", "low", "orbit", "follow", "front"}}},
        {"topple", "The whole wall leans, falls and bursts on the floor", "壁全体が傾いて倒れ、床で砕けます",
         plan_topple, {{"wide", "orbit", "flank"}}},
        {"domino", "Columns go over one after another", "柱が次々に倒れていきます",
         plan_domino, {{"wide", "low", "orbit", "follow", "flank"}}},
        {"implode", "The base is cut and it sinks into its own dust", "土台が砕かれ、土煙の中に沈みます",
         plan_implode, {{"wide", "low", "orbit", "flank", "front"}}},
        {"earthquake", "It shakes, cracks run, and slabs drop", "揺れて亀裂が走り、壁が塊になって落ちます",
         plan_earthquake, {{"wide", "low", "orbit", "follow", "flank", "front"}}},
        {"vortex", "A whirlwind crosses and carries cuboids up", "竜巻が横切り、ブロックを巻き上げます",
         plan_vortex, {{"wide", "low", "orbit", "follow", "flank", "front"}}},
        {"hourglass", "The wall lifts, and drains through a point into a cone", "壁が浮き上がり、砂時計のように流れ落ちます",
         plan_hourglass, {{"wide", "low", "flank", "front"}}},
        {"zero-gravity", "Cuboids drift apart and hang, then gravity returns", "ブロックが宙に漂い、やがて重力が戻ります",
         plan_zero_gravity, {{"wide", "low", "orbit", "flank", "front"}}},
        {"windows", "Open windows tip out and shatter, then the wallpaper", "ウィンドウが一枚ずつ倒れて砕け、最後に壁紙が崩れます",
         plan_windows, {{"wide", "low", "orbit", "follow", "flank", "front"}}},
        {"twist", "The wall winds into a spiral and flies apart", "壁がらせん状にねじれ、飛び散ります",
         plan_twist, {{"wide", "orbit", "flank", "front"}}},
        {"ripple", "Rings spread as on a pond; the last throws it down", "波紋が壁に広がり、最後の波で崩れ落ちます",
         plan_ripple, {{"wide", "orbit", "flank", "front"}}},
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
