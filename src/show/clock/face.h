// The time of day as digits, and those digits as cells of a block font.
#pragma once

#include <array>
#include <vector>

#include "base/image.h"

namespace dc {

inline constexpr int kSecondsAMinute = 60;
inline constexpr int kSecondsAnHour = 3600;
inline constexpr int kMinutesADay = 1440;

struct ClockReading {
    static constexpr int kBlank = -1;  // before a single hour of twelve

    std::array<int, 4> digits{};

    bool operator==(const ClockReading&) const = default;
};

// `minute` counts from any midnight, and may be negative.
ClockReading read_clock(int minute, bool twelve_hours);

// Every cell that some time lights. On an upright canvas the hours stand over the minutes.
class ClockFace {
public:
    static constexpr int kColon = 4;  // the place after the four digits'

    struct Cell {
        int column = 0;  // from the left
        int row = 0;     // from the floor
        int place = 0;
        unsigned digits = 0;  // a bit for each that lights it

        bool lit(const ClockReading& reading) const;
    };

    explicit ClockFace(Size canvas);

    // From the bottom up, place by place.
    const std::vector<Cell>& cells() const { return cells_; }
    Size size() const { return size_; }
    // The column that is in the middle of what a reading lights.
    float middle(const ClockReading& reading) const;

private:
    void add_digit(int place, int left, int bottom);

    bool upright_;
    Size size_;
    std::vector<Cell> cells_;
};

}  // namespace dc
