#include "sources/exclusions.h"

#include <algorithm>
#include <string_view>

#include "base/path.h"

namespace dc {
namespace {

PathParts parts_of(const std::filesystem::path& path) {
    const std::wstring text = fold_case(path.native());
    // The prefixes \\?\ and \\?\UNC\ name the same places as paths without them.
    std::size_t start = text.starts_with(LR"(\\?\UNC\)") ? 8 : text.starts_with(LR"(\\?\)") ? 4 : 0;
    PathParts parts;
    while (start < text.size()) {
        const std::size_t end = std::min(text.find_first_of(L"/\\", start), text.size());
        const std::wstring part = text.substr(start, end - start);
        if (part == L".." && !parts.empty() && parts.back() != L"..") {
            parts.pop_back();
        } else if (!part.empty() && part != L".") {
            parts.push_back(part);
        }
        start = end + 1;
    }
    return parts;
}

// `*` stands for any text, and `?` for one character. Only the latest `*` is ever retried, which keeps it quick.
bool matches_pattern(std::wstring_view pattern, std::wstring_view name) {
    std::size_t star = std::wstring_view::npos;
    std::size_t star_end = 0;
    std::size_t wanted = 0;
    for (std::size_t at = 0; at < name.size();) {
        const wchar_t letter = wanted < pattern.size() ? pattern[wanted] : L'\0';
        if (letter == '*') {
            star = wanted++;
            star_end = at;
        } else if (letter == '?' || letter == name[at]) {
            const bool surrogate_pair = letter == '?' && name[at] >= 0xD800 && name[at] < 0xDC00;
            at += surrogate_pair ? 2 : 1;
            ++wanted;
        } else if (star != std::wstring_view::npos) {
            wanted = star + 1;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of(L'*', wanted) == std::wstring_view::npos;
}

std::size_t shared_depth(const PathParts& a, const PathParts& b) {
    return std::ranges::mismatch(a, b).in1 - a.begin();
}

}  // namespace

Location location_of(const std::filesystem::path& path, const std::filesystem::path& resolved) {
    return {parts_of(absolute_path(path)), parts_of(resolved)};
}

Exclusions::Exclusions(const std::vector<std::filesystem::path>& excluded,
                       const std::vector<std::filesystem::path>& chosen) {
    for (const std::filesystem::path& typed : excluded) {
        Rule& rule = rules_.emplace_back(Rule{.text = to_text(typed)});
        if (!typed.has_root_path()) rule.at_any_depth = parts_of(typed);

        // Only the folders before the first wildcard can be resolved.
        const std::size_t wildcard = rule.text.find_first_of("*?", rule.text.starts_with(R"(\\?\)") ? 4 : 0);
        const std::size_t plain =
            wildcard == std::string::npos ? rule.text.size() : rule.text.find_last_of("/\\", wildcard) + 1;
        if (plain == 0) continue;
        const PathParts rest = parts_of(to_path(rule.text.substr(plain)));
        std::vector starts{to_path(rule.text.substr(0, plain))};
        if (!typed.has_root_path()) {
            for (const std::filesystem::path& folder : chosen) starts.push_back(folder / starts.front());
        }
        for (const std::filesystem::path& start : starts) {
            if (rest.empty()) named_paths_.push_back(start);
            const Location place = location_of(start, resolved_path(start));
            for (PathParts path : {place.typed, place.resolved}) {
                path.insert(path.end(), rest.begin(), rest.end());
                rule.full_paths.push_back(std::move(path));
            }
        }
    }
}

bool Exclusions::Rule::names(const PathParts& path, std::size_t depth) const {
    const auto ends_there = [&](const PathParts& patterns) {
        return std::equal(patterns.rbegin(), patterns.rend(), path.rend() - static_cast<std::ptrdiff_t>(depth),
                          matches_pattern);
    };
    if (!at_any_depth.empty() && at_any_depth.size() <= depth && ends_there(at_any_depth)) return true;
    return std::ranges::any_of(full_paths,
                               [&](const PathParts& full) { return full.size() == depth && ends_there(full); });
}

bool Exclusions::Rule::names_from(const PathParts& path, std::size_t first) const {
    for (std::size_t depth = first; depth <= path.size(); ++depth) {
        if (names(path, depth)) return true;
    }
    return false;
}

bool Exclusions::covers(const Location& place, const Location& root) {
    bool covered = false;
    for (Rule& rule : rules_) {
        const Rule as_full_path{.full_paths = rule.full_paths};
        const bool is_exception =
            as_full_path.names_from(root.typed, 0) && !as_full_path.names(root.typed, root.typed.size());
        const auto lies_within = [&](const PathParts& path, const PathParts& own) {
            // A bare name does not apply to the chosen folder, or to the folders above it.
            const std::size_t shared = shared_depth(path, own);
            if (rule.names_from(path, shared + 1)) return true;
            return !(is_exception && shared == own.size()) && as_full_path.names_from(path, 0);
        };
        if (lies_within(place.typed, root.typed) || lies_within(place.resolved, root.resolved)) {
            covered = rule.matched = true;
        }
    }
    return covered;
}

bool Exclusions::covers_entry(Location& folder, const FileName& name) {
    const std::wstring folded = fold_case(name);
    bool covered = false;
    for (PathParts* path : {&folder.typed, &folder.resolved}) {
        path->push_back(folded);
        for (Rule& rule : rules_) {
            if (rule.names(*path, path->size())) covered = rule.matched = true;
        }
        path->pop_back();
    }
    return covered;
}

std::vector<std::string> Exclusions::unmatched() const {
    std::vector<std::string> texts;
    for (const Rule& rule : rules_) {
        if (!rule.matched) texts.push_back(rule.text);
    }
    return texts;
}

}  // namespace dc
