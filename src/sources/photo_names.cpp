#include "sources/photo_names.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "base/path.h"

namespace dc {
namespace {

// Takeout's endings for an edit, which follow the account's language, and those of Lightroom and Windows' Photos.
constexpr auto kEditEndings = std::to_array<std::string_view>(
    {"-edited", "-bearbeitet", "-bewerkt", "-edytowane", "-modificato", "-modifié", "-modifie\u0301", "-ha editado",
     "-editado", "-editat", "-redigert", "-redigerad", "-redigeret", "-muokattu", "-編集済み", "-edit", "_edited"});

// Takeout cuts the name of a sidecar to this many characters, before it adds a counter and ".json".
constexpr std::size_t kTakeoutNameLength = 46;

FileName native(std::string_view text) {
    return to_path(text).native();
}

FileName lower_ascii(FileName name) {
    for (auto& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter += 32;
    }
    return name;
}

bool is_digit(FileName::value_type letter) {
    return letter >= '0' && letter <= '9';
}

// IMG_0001-edited(2).jpg has the stem IMG_0001, the counter (2) and the extension .jpg.
struct NameParts {
    FileName stem;
    FileName counter;
    FileName extension;
    bool edited = false;
};

bool take_edit_ending(FileName& stem) {
    static const std::vector<FileName> endings = [] {
        std::vector<FileName> all(kEditEndings.size());
        std::ranges::transform(kEditEndings, all.begin(), native);
        return all;
    }();
    const FileName lower = lower_ascii(stem);
    const auto found = std::ranges::find_if(endings, [&](const FileName& ending) { return lower.ends_with(ending); });
    if (found != endings.end()) stem.resize(stem.size() - found->size());
    return found != endings.end();
}

NameParts split_name(const FileName& name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    NameParts parts{.stem = name.substr(0, dot), .extension = name.substr(dot)};
    parts.edited = take_edit_ending(parts.stem);
    const std::size_t open = parts.stem.rfind('(');
    if (open != FileName::npos && parts.stem.ends_with(')') &&
        std::all_of(&parts.stem[open + 1], &parts.stem.back(), is_digit)) {
        parts.counter = parts.stem.substr(open);
        parts.stem.resize(open);
        parts.edited = parts.edited || take_edit_ending(parts.stem);
    }
    return parts;
}

FileName first_characters(const FileName& name, std::size_t count) {
    std::size_t end = 0;
    for (; end < name.size(); ++end) {
        const bool continues_utf8 = std::is_same_v<FileName::value_type, char> && (name[end] & 0xC0) == 0x80;
        if (!continues_utf8 && count-- == 0) break;
    }
    return name.substr(0, end);
}

// PHOTO.supplemental-metadata(1).json, in which the middle may be cut short anywhere, or be missing.
std::optional<FileName> find_json_of(const FileName& photo, const FileName& counter, const HasFile& has_file) {
    static const FileName middle = native(".supplemental-metadata");
    static const FileName json = native(".json");
    const FileName ending = counter + json;
    FileName name = photo + middle + ending;
    for (std::size_t length = middle.size();; name.erase(photo.size() + --length, 1)) {
        if (has_file(name)) return name;
        if (length == 0) break;
    }
    name = first_characters(photo, kTakeoutNameLength) + ending;
    return has_file(name) ? std::optional(name) : std::nullopt;
}

}  // namespace

bool ends_in(const FileName& name, std::string_view lower) {
    const auto same = [](char wanted, auto actual) {
        return (actual >= 'A' && actual <= 'Z' ? actual + 32 : actual) == wanted;
    };
    return name.size() >= lower.size() && std::equal(lower.rbegin(), lower.rend(), name.rbegin(), same);
}

PhotoName parse_photo_name(const FileName& name) {
    const NameParts parts = split_name(name);
    PhotoName parsed{lower_ascii(parts.stem), lower_ascii(parts.extension), parts.edited};
    // An iPhone's own names are four characters and four digits, and an edit has an E between them.
    FileName& stem = parsed.original;
    if (stem.size() == 9 && stem[4] == 'e' && std::all_of(stem.begin() + 5, stem.end(), is_digit)) {
        stem.erase(4, 1);
        parsed.edited = true;
    }
    stem += parts.counter;
    return parsed;
}

bool is_put_away_folder(const std::filesystem::path& folder) {
    constexpr auto kNames =
        std::to_array<std::string_view>({"Trash", "Bin", "Archive", "Locked Folder", "Papierkorb", "Archiv",
                                         "Corbeille", "Papelera", "Cestino", "ゴミ箱", "アーカイブ"});
    // Anywhere but in "Google Photos" or its translations, these are ordinary names.
    static const FileName google = native("Google");
    return folder.parent_path().filename().native().starts_with(google) &&
           std::ranges::count(kNames, folder.filename().native(), native) > 0;
}

bool is_sidecar_name(const FileName& name) {
    return ends_in(name, ".json") || ends_in(name, ".xmp");
}

// darktable and digiKam add to the photo's name, and Adobe's programs replace its extension.
std::optional<FileName> find_xmp_sidecar(const FileName& photo, const HasFile& has_file) {
    static const std::array endings{native(".xmp"), native(".XMP")};
    for (const FileName& start : {photo, photo.substr(0, photo.rfind('.'))}) {
        for (const FileName& ending : endings) {
            if (has_file(start + ending)) return start + ending;
        }
    }
    return std::nullopt;
}

std::optional<FileName> find_takeout_sidecar(const FileName& photo, const HasFile& has_file) {
    if (auto own = find_json_of(photo, {}, has_file)) return own;
    // An edit shares the sidecar of its original, which may be of another format. A counter that Takeout added to the
    // photo's name comes last in the sidecar's.
    const NameParts parts = split_name(photo);
    std::vector extensions{parts.extension};
    if (parts.edited)
        extensions.insert(extensions.end(), {native(".HEIC"), native(".heic"), native(".JPG"), native(".jpg")});
    if (parts.edited || !parts.counter.empty()) {
        for (const FileName& extension : extensions) {
            if (auto name = find_json_of(parts.stem + extension, parts.counter, has_file)) return name;
            if (auto name = find_json_of(parts.stem + parts.counter + extension, {}, has_file)) return name;
        }
    }
    return find_json_of(parts.stem + parts.counter, {}, has_file);
}

}  // namespace dc
