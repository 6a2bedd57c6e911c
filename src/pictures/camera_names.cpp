#include "pictures/camera_names.h"

#include <algorithm>
#include <array>
#include <string>

namespace dc {
namespace {

constexpr std::string_view kDigits = "0123456789";

// The words in the names that cameras, phones, scanners and chat programs make up, each between spaces.
constexpr std::string_view kCameraWords =
    " img mg imgp imag image images mvimg cimg simg rimg dsc dscn dscf dsci pxl pict pic picture photo pano sam sdc "
    "gopr"
    " gp g dji dcp p r l e o n t wa wp win fb burst cover mp hdr night portrait original raw ts pro edited edit effects"
    " copy at am pm scan screenshot screen shot whatsapp signal snapchat received resized jpg jpeg png heic tif ";

constexpr auto kStockTitles = std::to_array<std::string_view>({"default",       "untitled",
                                                               "screenshot",    "picture",
                                                               "image",         "photo",
                                                               "dav",           "sdr",
                                                               "hdr",           "mde",
                                                               "cof",           "nor",
                                                               "rhdr",          "sony dsc",
                                                               "samsung",       "samsung csc",
                                                               "dcf 1.0",       "exif_jpeg_picture",
                                                               "exif_jpeg_420", "my beautiful picture"});
constexpr auto kStockTitleStarts =
    std::to_array<std::string_view>({"dcim\\", "dcim/", "created with gimp", "processed with vsco", "<digimax",
                                     "<samsung", "<kenox", "lead technologies"});

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    return lower;
}

bool has_only(std::string_view text, std::string_view letters) {
    return text.find_first_not_of(letters) == std::string_view::npos;
}

// The form that the camera file system standard (DCF) gives both files and folders.
bool is_dcf_name(std::string_view name) {
    return name.size() == 8 && has_only(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

}  // namespace

bool is_camera_name(std::string_view name) {
    if (is_random_name(name)) return true;
    // Four characters and a counter. Four letters may well be a word, as in ROME2019.
    if (is_dcf_name(name) && has_only(name.substr(4), kDigits) && name.find_first_of(kDigits) < 4) return true;

    constexpr std::string_view kNotLetters = "0123456789 _-.()~";
    const std::string lower = in_lower_case(name);
    bool has_word = false;
    for (std::size_t start = lower.find_first_not_of(kNotLetters); start != std::string::npos;) {
        const std::size_t end = lower.find_first_of(kNotLetters, start);
        if (kCameraWords.find(' ' + lower.substr(start, end - start) + ' ') == std::string_view::npos) return false;
        has_word = true;
        start = lower.find_first_not_of(kNotLetters, end);
    }
    // A year alone may be a person's choice.
    const auto digits = std::ranges::count_if(lower, [](char letter) { return letter >= '0' && letter <= '9'; });
    return digits >= (has_word ? 3 : 5) || (digits > 0 && lower.starts_with('0'));
}

bool is_camera_folder(std::string_view name) {
    const std::string lower = in_lower_case(name);
    if (lower == "dcim" || lower == "camera" || lower == "camera roll") return true;
    // A counter from 100, then the maker's five characters. 2019ROME and 20190714 begin with a year instead.
    const bool starts_with_year =
        (name.starts_with("19") || name.starts_with("20")) && has_only(name.substr(0, 4), kDigits);
    if (is_dcf_name(name) && has_only(name.substr(0, 3), kDigits) && !starts_with_year) return true;
    return is_random_name(name);
}

bool is_camera_title(std::string_view title) {
    const std::string lower = in_lower_case(title);
    const auto starts_it = [&](std::string_view start) { return lower.starts_with(start); };
    const bool shouts_camera = title.ends_with("DIGITAL CAMERA") || title.ends_with("DIGITAL STILL CAMERA");
    // A title of digits alone, such as a date, was typed by someone.
    return shouts_camera || std::ranges::count(kStockTitles, lower) > 0 ||
           std::ranges::any_of(kStockTitleStarts, starts_it) ||
           (is_camera_name(title) && !has_only(title, "0123456789 -."));
}

bool is_random_name(std::string_view name) {
    const std::string start = in_lower_case(name.substr(0, 32));
    return start.size() == 32 && has_only(start, "0123456789abcdef-") && !has_only(start, "0123456789-");
}

}  // namespace dc
