#include "show/clock/face.h"

#include <string_view>

namespace dc {
namespace {

constexpr Size kDigit{10, 17};
constexpr int kDigitGap = 2;
constexpr int kDigitPitch = kDigit.width + kDigitGap;
constexpr int kDot = 3;  // the side of each of the colon's
constexpr std::array kDotRows{3, 11};

constexpr std::array<std::string_view, kDigit.height> kFont{
    "..######.. ....###... ..######.. ..######.. ###....### ########## ..######.. ########## ..######.. ..######..",
    ".########. ...####... .########. .########. ###....### ########## .########. ########## .########. .########.",
    "########## ..#####... ########## ########## ###....### ########## #########. ########## ########## ##########",
    "###....### .######... ###....### ###....### ###....### ###....... ###....... .......### ###....### ###....###",
    "###....### .######... ###....### .......### ###....### ###....... ###....... .......### ###....### ###....###",
    "###....### ....###... .......### .......### ###....### ###....... ###....... ......#### ###....### ###....###",
    "###....### ....###... ......#### .......### ###....### ########.. ########.. ......###. ###....### ###....###",
    "###....### ....###... .....##### ...######. ###....### #########. #########. .....####. .########. ###....###",
    "###....### ....###... ...######. ...#####.. ########## ########## ########## .....###.. ..######.. ##########",
    "###....### ....###... ..######.. ...######. ########## .......### ###....### ....####.. .########. .#########",
    "###....### ....###... .#####.... .......### .######### .......### ###....### ....###... ###....### ..########",
    "###....### ....###... #####..... .......### .......### .......### ###....### ...####... ###....### .......###",
    "###....### ....###... ####...... .......### .......### .......### ###....### ...###.... ###....### .......###",
    "###....### ....###... ###....... ###....### .......### ###....### ###....### ...###.... ###....### .......###",
    "########## .######### ########## ########## .......### ########## ########## ...###.... ########## .#########",
    ".########. .######### ########## .########. .......### .########. .########. ...###.... .########. .########.",
    "..######.. .######### ########## ..######.. .......### ..######.. ..######.. ...###.... ..######.. ..######..",
};

}  // namespace

ClockReading read_clock(int minute, bool twelve_hours) {
    const int of_day = (minute % kMinutesADay + kMinutesADay) % kMinutesADay;
    const int hour = twelve_hours ? (of_day / 60 + 11) % 12 + 1 : of_day / 60;
    return {{twelve_hours && hour < 10 ? ClockReading::kBlank : hour / 10, hour % 10, of_day % 60 / 10, of_day % 10}};
}

bool ClockFace::Cell::lit(const ClockReading& reading) const {
    if (place == kColon) return true;
    return reading.digits[place] != ClockReading::kBlank && (digits >> reading.digits[place] & 1U) != 0;
}

ClockFace::ClockFace(Size canvas) : upright_(canvas.width < canvas.height) {
    const int pair = kDigitPitch + kDigit.width;
    const int minutes_left = upright_ ? 0 : pair + kDot + 2 * kDigitGap;
    const int hours_bottom = upright_ ? kDigit.height + kDigitGap : 0;
    size_ = {minutes_left + pair, hours_bottom + kDigit.height};
    for (const int digit : {0, 1}) add_digit(digit, digit * kDigitPitch, hours_bottom);
    for (const int digit : {0, 1}) add_digit(2 + digit, minutes_left + digit * kDigitPitch, 0);
    if (upright_) return;
    for (const int bottom : kDotRows) {
        for (int i = 0; i < kDot * kDot; ++i)
            cells_.push_back({pair + kDigitGap + i % kDot, bottom + i / kDot, kColon});
    }
}

void ClockFace::add_digit(int place, int left, int bottom) {
    for (int row = 0; row < kDigit.height; ++row) {
        for (int column = 0; column < kDigit.width; ++column) {
            Cell cell{left + column, bottom + row, place};
            for (int digit = 0; digit < 10; ++digit) {
                if (kFont[kDigit.height - 1 - row][digit * (kDigit.width + 1) + column] == '#')
                    cell.digits |= 1U << digit;
            }
            if (cell.digits != 0) cells_.push_back(cell);
        }
    }
}

float ClockFace::middle(const ClockReading& reading) const {
    const int left = !upright_ && reading.digits[0] == ClockReading::kBlank ? kDigitPitch : 0;
    return static_cast<float>(left + size_.width) / 2;
}

}  // namespace dc
