#include "show/patterns/lua/trial.h"

#include "show/structures/structure_list.h"

namespace dc {

std::span<const TrialWall> trial_walls() {
    static constexpr TrialWall kWalls[] = {
        {"a 16:9 photo", {1920, 1080}, 30},
        {"a desktop with windows", {1920, 1080}, 45, Shape::brick, CameraMode::moving, true},
        {"an upright screen", {1080, 1920}, 30, Shape::tile},
        {"the largest cuboids and a fixed camera", {1024, 768}, kMaxSize, Shape::cube, CameraMode::fixed},
        {"a black picture", {1920, 1080}, 90, Shape::brick, CameraMode::moving, false, true},
        {"three screens as one", {5760, 1080}, 30},
        {"the most cuboids", {2368, 1080}, kMinSize},
    };
    return kWalls;
}

Structure trial_structure(const TrialWall& trial, const Script* script) {
    const std::vector<Rect> windows{{200, 150, 900, 600}, {700, 400, 1000, 550}};
    const Image picture(trial.canvas);
    const Site site{picture, std::span(windows).first(trial.desktop ? windows.size() : 0), trial.size, trial.shape,
                    trial.camera};
    const Traits traits = script != nullptr ? script_traits(*script) : Traits();
    const bool on_wall = std::ranges::count(traits.structures, "wall") > 0;
    Random random(trial.size);
    Structure structure = traits.builds
                              ? build_from_script(*script, site, random)
                              : find_structure(on_wall ? "wall" : traits.structures.front())->build(site, random);
    for (const Piece& piece : structure.cut->pieces) {
        const vec2 place = piece.home.position;
        const vec3 sky = mix(vec3(0.05F, 0.15F, 0.05F), vec3(0.2F, 0.4F, 0.9F), std::min(place.y, 1.0F));
        const float subject = ease(0.25F, 0.2F, distance(place, vec2(0.1F, 0.45F)));
        structure.colours.push_back(trial.plain ? vec3(0) : mix(sky, vec3(0.9F, 0.5F, 0.1F), subject));
    }
    return structure;
}

ScriptResult try_script(const Script& script, const TrialWall& trial, const PrintSink& print) {
    Random random(trial.size, trial.canvas.width);
    return run_script(script, trial_structure(trial, &script), random, print);
}

}  // namespace dc
