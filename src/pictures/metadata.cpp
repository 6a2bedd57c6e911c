#include "pictures/metadata.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

#include "base/path.h"
#include "pictures/camera_names.h"

namespace dc {
namespace {

// More than fits across any screen.
constexpr std::size_t kMaxTitleBytes = 600;

struct DateParts {
    int year = 0;
    int month = 0;
    int day = 0;
    int hour = 0;
    int minute = 0;
    int second = 0;
};

// A time of day that makes no sense is taken as midnight.
std::optional<std::chrono::local_seconds> checked_date(const DateParts& parts) {
    using namespace std::chrono;
    const year_month_day date = year(parts.year) / parts.month / parts.day;
    if (parts.year < 1800 || !date.ok()) return std::nullopt;
    const bool has_time = std::min({parts.hour, parts.minute, parts.second}) >= 0 && parts.hour < 24 &&
                          parts.minute < 60 && parts.second <= 60;
    return local_days(date) + seconds(has_time ? (parts.hour * 60 + parts.minute) * 60 + parts.second : 0);
}

// Control characters and runs of spaces become one space. It is cut between characters if it is too long.
std::string one_line(std::string_view text) {
    std::string line;
    for (const char letter : text.substr(0, text.find('\0'))) {
        if (line.size() >= kMaxTitleBytes && (letter & 0xC0) != 0x80) break;
        if (static_cast<unsigned char>(letter) > ' ') {
            line += letter;
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    if (line.ends_with(' ')) line.pop_back();
    return line;
}

bool starts_with_digit(std::string_view text) {
    return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

// Takes that many digits off the front of `text`, after at most one separator. -1 if they are not there.
int take_digits(std::string_view& text, int count) {
    if (text.find_first_of("-_. T") == 0) text.remove_prefix(1);
    int value = 0;
    for (; count > 0; --count, text.remove_prefix(1)) {
        if (!starts_with_digit(text)) return -1;
        value = value * 10 + (text.front() - '0');
    }
    return value;
}

std::optional<std::chrono::local_seconds> date_at_start(std::string_view text) {
    DateParts parts{take_digits(text, 4), take_digits(text, 2), take_digits(text, 2)};
    if (parts.year < 1900 || parts.year > 2099 || parts.month < 0 || parts.day < 0) return std::nullopt;
    // Digits that run on are either a time, or the rest of a serial number that only began like a date.
    const std::size_t run_on = std::min(text.find_first_not_of("0123456789"), text.size());
    if (run_on != 0 && run_on != 6 && run_on != 9) return std::nullopt;
    if (text.starts_with(" at ")) text.remove_prefix(3);
    parts.hour = take_digits(text, 2);
    parts.minute = take_digits(text, 2);
    parts.second = take_digits(text, 2);
    if (run_on != 0 && (parts.hour > 23 || parts.minute > 59 || parts.second > 59)) return std::nullopt;
    return checked_date(parts);
}

}  // namespace

void Metadata::offer_date(DateSource source, std::optional<std::chrono::local_seconds> time) {
    if (!time || source >= date_source) return;
    taken = time;
    date_source = source;
}

void Metadata::offer_title(TitleSource source, std::string_view text) {
    if (source >= title_source) return;
    std::string line = one_line(text);
    if (line.empty() || is_camera_title(line)) return;
    title = std::move(line);
    title_source = source;
}

std::optional<std::chrono::local_seconds> parse_date(const std::string& text) {
    DateParts parts;
    if (std::sscanf(text.c_str(), "%4d%*[-:/.]%2d%*[-:/.]%2d%*c%2d:%2d:%2d", &parts.year, &parts.month, &parts.day,
                    &parts.hour, &parts.minute, &parts.second) >= 3) {
        return checked_date(parts);
    }
    constexpr std::array<std::string_view, 12> kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    std::array<char, 4> month{};
    const char* from_day = text.c_str() + std::min(text.find_first_of("0123456789"), text.size());
    if (std::sscanf(from_day, "%2d %3s %4d %2d:%2d:%2d", &parts.day, month.data(), &parts.year, &parts.hour,
                    &parts.minute, &parts.second) < 3) {
        return std::nullopt;
    }
    parts.month = static_cast<int>(std::ranges::find(kMonths, month.data()) - kMonths.begin()) + 1;
    return checked_date(parts);
}

std::optional<std::chrono::local_seconds> date_in_name(std::string_view name) {
    if (is_random_name(name)) return std::nullopt;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (!starts_with_digit(name.substr(at)) || (at > 0 && starts_with_digit(name.substr(at - 1)))) continue;
        if (const auto date = date_at_start(name.substr(at))) return date;
    }
    return std::nullopt;
}

std::string from_utf16(std::u16string_view text) {
    try {
        return to_text(std::filesystem::path(text));  // the standard library's one converter that is not deprecated
    } catch (const std::filesystem::filesystem_error&) {
        return {};
    }
}

}  // namespace dc
