#include "scenery/stage_list.h"

#include <algorithm>
#include <array>

#include "base/noise.h"
#include "scenery/generators/bake.h"

namespace dc {

// Each is in its file in stages/.
using StageMaker = Stage(const StageDesc& desc);
StageMaker make_terrace, make_night, make_void, make_lake, make_snow, make_desert;

namespace {

constexpr std::array kStages{
    StageKind{"terrace", "A paved terrace among hazy hills", "かすむ丘に囲まれた石畳のテラス", make_terrace, 0.52F,
              false},
    StageKind{"night", "Stars, moonlight and wet paving", "星と月明かり、濡れた石畳", make_night, 0.14F, true},
    StageKind{"void", "True black over a mirror, for OLED screens", "漆黒と鏡の床（有機 EL 向け）", make_void, 0, true},
    StageKind{"lake", "Shallow water under a dusk sky", "夕暮れの空を映す浅い湖", make_lake, 0.45F, false, 5},
    StageKind{"snow", "Peaks and falling flakes", "雪山と舞い落ちる雪", make_snow, 0.76F, false},
    StageKind{"desert", "Dunes, ripples and long shadows", "砂丘と風紋、長い影", make_desert, 0.6F, false},
};

Grid<std::uint8_t> make_puff_shape(std::uint64_t seed) {
    constexpr int kPuffTexels = 128;
    Random random = stream_for(seed, SceneryPart::dust);
    const Noise noise(random);
    return tabulate({kPuffTexels, kPuffTexels}, [&](int x, int y) {
        const vec2 at = (vec2(x, y) + 0.5F) * (2.0F / kPuffTexels) - 1.0F;
        const float billows = noise.fractal(at * 2.2F, 4, 0.6F);
        const float body = ease(0.98F, 0.45F, length(at));
        return to_byte(255 * body * ramp(-0.5F, 0.9F, billows + 0.85F - length(at)));
    });
}

}  // namespace

std::span<const StageKind> all_stages() {
    return kStages;
}

const StageKind* find_stage(std::string_view name) {
    const auto* found = std::ranges::find(kStages, name, &StageKind::name);
    return found != kStages.end() ? found : nullptr;
}

std::shared_ptr<const Stage> make_stage(const StageDesc& desc, const StageKind& kind) {
    auto stage = std::make_shared<Stage>(kind.make(desc));
    stage->desc = desc;
    stage->puff_shape = make_puff_shape(desc.seed);
    return stage;
}

}  // namespace dc
