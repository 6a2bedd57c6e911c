#include "settings/name_list.h"

#include <algorithm>
#include <array>

#include "settings/text.h"

namespace dc {
namespace {

constexpr std::array<std::string_view, 6> kListSeparators{",", ";", "\n", "\u3001", "\uFF0C", "\uFF1B"};
constexpr std::size_t kMaxItemParts = 8;  // between the separators within one name or path

std::string spelling(std::string_view name) {
    std::string letters = folded(name);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return letters;
}

// Views of `text` between its separators.
std::vector<std::string_view> list_parts(std::string_view text) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (const std::string_view separator : kListSeparators) {
            if (!text.substr(at).starts_with(separator)) continue;
            parts.push_back(text.substr(start, at - start));
            start = at + separator.size();
        }
    }
    parts.push_back(text.substr(start));
    return parts;
}

// The offered names that spell `typed`, alone or end to end; none if it is anything else.
std::vector<std::string> names_spelling(std::string_view typed, std::span<const std::string> offered) {
    if (std::ranges::find(offered, typed) != offered.end()) return {std::string(typed)};
    std::vector<std::string> found;
    for (std::string rest = spelling(typed); !rest.empty();) {
        const auto matched = [&](const std::string& name) {
            const std::string letters = spelling(name);
            return rest.starts_with(letters) ? letters.size() : 0;
        };
        const auto longest = std::ranges::max_element(offered, {}, matched);
        if (longest == offered.end() || matched(*longest) == 0) return {};
        rest.erase(0, matched(*longest));
        found.push_back(*longest);
    }
    return found;
}

bool is_file(std::string_view item, std::string_view ending) {
    const std::string name = folded(item);
    // Notepad adds ".txt" to a file's name.
    return !ending.empty() && (name.ends_with(ending) || name.ends_with(std::string(ending) + ".txt")) &&
           std::ranges::none_of(item, [](unsigned char letter) { return letter < ' '; });
}

// Takes the next item off `parts`. It spans several where a name or a path has a comma in it.
std::string_view take_item(std::span<const std::string_view>& parts, std::span<const std::string> offered,
                           std::string_view file_ending) {
    const auto first = [&](std::size_t count) {
        return unwrapped({parts[0].data(), parts[count - 1].data() + parts[count - 1].size()});
    };
    const bool is_path = parts[0].find_first_of("/\\") != std::string_view::npos;
    std::size_t taken = 1;
    for (std::size_t count = 1; count <= std::min(parts.size(), kMaxItemParts); ++count) {
        const auto is_meant = [&](const std::string& name) { return same_name(name, first(count)); };
        const bool ends_path = is_path && is_file(first(count), file_ending);
        if (ends_path || std::ranges::any_of(offered, is_meant)) taken = count;
        if (ends_path) break;
    }
    const std::string_view item = first(taken);
    parts = parts.subspan(taken);
    return item;
}

}  // namespace

ParsedList parse_list(std::string_view text, std::span<const std::string> offered, std::string_view file_ending) {
    ParsedList list;
    const std::vector<std::string_view> all_parts = list_parts(text);
    for (std::span<const std::string_view> parts = all_parts; !parts.empty();) {
        const std::string_view item = take_item(parts, offered, file_ending);
        std::vector<std::string> meant = names_spelling(item, offered);
        if (is_file(item, file_ending)) meant = {std::string(item)};
        if (folded(item) == "all") {
            list.all = true;
        } else if (meant.empty() && !item.empty()) {
            list.unknown.emplace_back(item);
        }
        for (const std::string& name : meant) {
            if (std::ranges::count(list.known, name) == 0) list.known.push_back(name);
        }
    }
    return list;
}

bool same_name(std::string_view a, std::string_view b) {
    return spelling(a) == spelling(b);
}

bool is_chosen(std::span<const std::string> list, std::string_view name) {
    return list.empty() || std::ranges::find(list, name) != list.end();
}

}  // namespace dc
