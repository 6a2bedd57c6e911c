#include "show/structures/structure_list.h"

#include "show/patterns/lua/binding.h"
#include "show/wall/wall.h"

namespace dc {

// Each is in the file of its name.
using StructureBuilder = Structure(const Site& site, Random& random);
StructureBuilder build_city, build_tower, build_dominoes, build_steps;

namespace {

Structure build_plain_wall(const Site& site, Random& /*random*/) {
    return build_wall(site);
}

Structure build_planks(const Site& site, Random& random) {
    return build_from_script(
        {
            "planks.lua",
#include "planks_script.inc"
        },
        site, random);
}

}  // namespace

std::span<const StructureKind> all_structures() {
    using enum StructureKind::Remains;
    // clang-format off
    static const std::vector<StructureKind> kinds{
        {"wall", "A flat wall", "平らな壁", build_plain_wall},
        {"city", "Towers and low blocks; open windows become buildings", "高層ビルの街。開いているウィンドウもビルになります", build_city, heap, {"skyline", "aerial"}},
        {"tower", "A great round keep", "円形の大きな城塔", build_tower, heap, {"skyline", "aerial"}},
        {"planks", "Tall stacks of crossed planks", "板を井桁に高く積んだ塔", build_planks, heap, {"skyline", "aerial"}},
        {"dominoes", "A field of dominoes, with the next picture on their backs", "一面のドミノ。背中には次の画像があります", build_dominoes, field, {"swoop"}},
        {"steps", "The wall, on top of a great flight of steps", "大階段の上に立つ壁", build_steps, ground, {"skyline", "aerial"}},
    };
    // clang-format on
    return kinds;
}

const StructureKind* find_structure(std::string_view name) {
    const auto found = std::ranges::find(all_structures(), name, &StructureKind::name);
    return found != all_structures().end() ? &*found : nullptr;
}

bool has_room_for_structures(Size canvas) {
    constexpr double kNarrowest = 0.3;
    constexpr double kWidest = 8;
    const double width = 1.0 * canvas.width / canvas.height;
    return width >= kNarrowest && width <= kWidest;
}

}  // namespace dc
