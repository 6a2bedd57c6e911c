#include "settings/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace dc {
namespace {

constexpr std::array<std::string_view, 7> kBlanks{" ", "\t", "\r", "\n", "\u00A0", "\u3000", "\uFEFF"};
// Explorer's "Copy as path" adds quotation marks, and a word processor curls them.
constexpr std::array<std::string_view, 3> kWrappers{"\"", "\u201C", "\u201D"};

bool strip_ends(std::string_view& text, std::string_view mark) {
    const std::size_t before = text.size();
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
    if (text.ends_with(mark)) text.remove_suffix(mark.size());
    return text.size() != before;
}

// The ASCII character that the three bytes at the start of `text` are a wide form of, or 0.
char narrow_form(std::string_view text) {
    if (text.size() < 3 || (text[0] & 0xF0) != 0xE0) return 0;
    const int code = (text[0] & 0x0F) << 12 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
    if (code >= 0xFF01 && code <= 0xFF5E) return static_cast<char>(code - 0xFF01 + '!');
    if (code == 0x3001) return ',';
    return 0;
}

template <typename Number>
std::optional<Number> parse_all(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace

std::string_view unwrapped(std::string_view text) {
    for (bool changed = true; changed;) {
        changed = false;
        for (const std::string_view mark : kBlanks) changed |= strip_ends(text, mark);
        for (const std::string_view mark : kWrappers) changed |= strip_ends(text, mark);
        // An apostrophe at one end alone is part of a name.
        if (text.size() >= 2 && text.front() == '\'' && text.back() == '\'') changed |= strip_ends(text, "'");
    }
    return text;
}

std::string folded(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const char narrow = narrow_form(text);
        const char letter = narrow != 0 ? narrow : text.front();
        plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        text.remove_prefix(narrow != 0 ? 3 : 1);
    }
    return std::string(unwrapped(plain));
}

std::vector<std::string> split_paths(std::string_view text) {
    std::vector<std::string> paths;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('|', start), text.size());
        if (const std::string_view path = unwrapped(text.substr(start, end - start)); !path.empty())
            paths.emplace_back(path);
        start = end + 1;
    }
    return paths;
}

std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines(1);
    while (!text.empty()) {
        const bool wide_bar = narrow_form(text) == '|';
        if (wide_bar || text.front() == '|' || text.front() == '\n') {
            lines.emplace_back();
        } else {
            lines.back() += text.front() == '\t' ? ' ' : text.front();
        }
        text.remove_prefix(wide_bar ? 3 : 1);
    }
    for (std::string& line : lines) {
        std::string_view kept = line;
        while (std::ranges::any_of(kBlanks, [&](std::string_view blank) { return strip_ends(kept, blank); })) {
        }
        line = std::string(kept);
    }
    std::erase(lines, "");
    return lines;
}

std::string join_names(const std::vector<std::string>& names, std::string_view separator) {
    std::string list;
    for (const std::string& name : names) list.append(list.empty() ? "" : separator).append(name);
    return list;
}

std::optional<double> parse_number(std::string_view text) {
    std::string digits = folded(text);
    if (const std::size_t comma = digits.find(','); comma != std::string::npos) {
        const bool could_be_thousands = digits.size() - comma == 4 && digits.find_first_of("123456789") < comma;
        if (could_be_thousands) return std::nullopt;
        digits[comma] = '.';
    }
    const std::optional<double> number = parse_all<double>(digits);
    if (!number || !std::isfinite(*number)) return std::nullopt;
    return *number + 0.0;  // turns -0 into 0
}

std::optional<double> parse_quantity(std::string_view text, std::string_view unit) {
    const std::string plain = folded(text);
    const std::size_t digits = plain.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
    std::string_view typed_unit = std::string_view(plain).substr(digits);
    // "ms" is not the plural of "m".
    if (typed_unit.size() > 2 && typed_unit.ends_with('s')) typed_unit.remove_suffix(1);
    if (!unit.starts_with(typed_unit)) return std::nullopt;
    return parse_number(plain.substr(0, digits));
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
    return parse_all<std::uint64_t>(folded(text));
}

std::string format_number(double number) {
    std::array<char, 400> text{};  // the least double has 324 decimals
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed).ptr};
}

std::string cited(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

}  // namespace dc
