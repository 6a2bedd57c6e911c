// What a photo says about itself: when it was taken, its title and its stars. Several places may each state one of
// these, so each is offered with its source, and the most trusted offer is kept.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace dc {

// The most trusted first.
enum class DateSource {
    exif_original,
    xmp_original,
    exif_digitized,
    xmp_created,
    exif_changed,  // EXIF's DateTime, which editors overwrite
    png_text,
    takeout,
    file_name,
    none
};

// The most trusted first.
enum class TitleSource { takeout, xmp_title, title, xmp_description, description, comment, none };

struct Metadata {
    std::optional<std::chrono::local_seconds> taken;  // by the camera's clock
    DateSource date_source = DateSource::none;
    std::string title;  // one line of UTF-8
    TitleSource title_source = TitleSource::none;
    std::optional<int> rating;  // 0 to 5 stars

    void offer_date(DateSource source, std::optional<std::chrono::local_seconds> time);
    // Text that a camera or a program wrote by itself is no title.
    void offer_title(TitleSource source, std::string_view text);
};

// Reads "2019:07:14 16:05:59", "2019-07-14T16:05:59+02:00" and "Sun, 14 Jul 2019 16:05:59 GMT". The time is optional,
// and a zone is ignored. A camera whose clock was never set writes zeros or spaces, which give nothing.
std::optional<std::chrono::local_seconds> parse_date(const std::string& text);

// Finds the date in names such as IMG-20150607-WA0001, PXL_20230612_101512345 and "Screenshot 2024-01-02 030405". The
// year must come first, since 01-02-2024 could be either of two days.
std::optional<std::chrono::local_seconds> date_in_name(std::string_view name);

// To UTF-8. Empty if the text is not valid.
std::string from_utf16(std::u16string_view text);

}  // namespace dc
