// Splits cuboids that are hit hard enough, and throws chips. A piece splits at most once, and only across its picture,
// so that every part keeps some of that.
#pragma once

#include <span>
#include <vector>

#include "base/random.h"
#include "show/simulation/body_table.h"
#include "show/simulation/chip.h"

namespace dc {

// Two to four unequal parts that fill the piece, the largest first; one, if it is too small to split.
std::vector<Part> split_piece(const Piece& piece, float edge, int count, bool grained, Random& random);

// The structure must outlive it.
class Fracture {
public:
    // Pieces, parts and chips together stay within `max_cuboids`.
    Fracture(const Structure& structure, const Mechanics& mechanics, int max_cuboids, Random random);

    // At a tick's end, when its poses are up to date. Appends to them, and to `events`. `fallen` is the share of the
    // pieces that no longer stand.
    void break_struck(BodyTable& bodies, std::span<const event::Impact> impacts, float fallen, Tick& tick,
                      std::vector<Event>& events);
    // Chips are stopped beyond z = `front`.
    void move_chips(const BodyTable& bodies, float gravity, float step, float front, std::vector<Pose>& poses);
    // Brings chips to a stop where there is no gravity to bring them down.
    void brake_chips(float step);
    bool still() const {
        return std::ranges::all_of(flying_, [](const FlyingChip& flying) { return flying.chip.lies; });
    }

private:
    enum class Damage : char { none, chipped, split };
    struct FlyingChip {
        Chip chip;
        int id = 0;
    };

    bool split(BodyTable& bodies, int piece, float speed, int count, Tick& tick);
    void throw_chips(BodyTable& bodies, int piece, const event::Impact& hit, int count, Tick& tick);

    const Structure& structure_;
    Mechanics mechanics_;
    Random random_;
    std::vector<float> strengths_;  // the speed that splits each piece
    std::vector<Damage> damage_;
    int max_parts_;
    int max_chips_;
    int chips_ = 0;
    int parts_ = 0;                   // other than each piece's first
    std::vector<FlyingChip> flying_;  // and those that lie on cuboids, which may move again
};

}  // namespace dc
