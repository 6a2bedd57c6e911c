// The things that a picture can turn out to be.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace dc {

class Random;
struct Site;
struct Size;
struct Structure;

struct StructureKind {
    // What is left when it has fallen.
    enum class Remains {
        heap,    // on open floor
        ground,  // a heap among fixed pieces
        field,   // all lie where they stood, in view of the home camera
    };

    std::string_view name;
    std::string_view summary;
    std::string_view summary_japanese;
    Structure (*build)(const Site& site, Random& random);
    Remains remains = Remains::heap;
    std::vector<std::string_view>
        cameras;  // the plans that show it well, in place of a pattern's own; none for the wall
};

// The first is the wall.
std::span<const StructureKind> all_structures();

// Null if there is none of that name.
const StructureKind* find_structure(std::string_view name);

// On a canvas that is very narrow or very wide, only the wall has room.
bool has_room_for_structures(Size canvas);

}  // namespace dc
