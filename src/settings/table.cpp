// A row's words are listed in the order of its enum's values. An optional field's last word stands for no value.
#include "settings/table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>
#include <utility>

#include "settings/text.h"

namespace dc {
namespace {

// What people type, and the word it stands for where a setting has that word.
constexpr auto kSynonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"true", "yes"},       {"on", "yes"},        {"y", "yes"},        {"1", "yes"},      {"false", "no"},
    {"off", "no"},         {"n", "no"},          {"0", "no"},         {"off", "never"},  {"no", "never"},
    {"automatic", "auto"}, {"cubes", "cube"},    {"bricks", "brick"}, {"tiles", "tile"}, {"chiseled", "chiselled"},
    {"gl", "opengl"},      {"soft", "software"}, {"false", "never"},  {"none", "never"}, {"never", "off"},
    {"no", "off"},         {"none", "off"},      {"no", "none"},      {"off", "none"},
});

std::optional<int> word_index(const Setting& setting, std::string_view text) {
    const std::string typed = folded(text);
    for (int index = 0; index < std::ssize(setting.words); ++index) {
        const std::pair<std::string_view, std::string_view> meaning{typed, setting.words[index]};
        if (typed == meaning.second || std::ranges::count(kSynonyms, meaning) > 0) return index;
    }
    return std::nullopt;
}

std::optional<double> number_in_range(const Setting& setting, std::string_view text) {
    const NumberRange& range = *setting.range;
    const std::optional<double> number = parse_quantity(text, range.unit);
    if (!number || *number < range.min || *number > range.max) return std::nullopt;
    if (range.whole && *number != std::floor(*number)) return std::nullopt;
    return number;
}

// How each type of field is written and read.

template <typename Field>
std::string format_field(const Setting& setting, const Field& field) {
    if constexpr (std::is_enum_v<Field>) {
        return std::string(setting.words[static_cast<int>(field)]);
    } else if constexpr (std::is_same_v<Field, bool>) {
        return field ? "yes" : "no";
    } else if constexpr (std::is_integral_v<Field>) {
        return std::to_string(field);
    } else {
        return format_number(field);
    }
}

template <typename Field>
bool parse_field(const Setting& setting, std::string_view text, Field& field) {
    if constexpr (std::is_enum_v<Field> || std::is_same_v<Field, bool>) {
        const std::optional<int> index = word_index(setting, text);
        if (index) field = static_cast<Field>(std::is_enum_v<Field> ? *index : setting.words[*index] == "yes");
        return index.has_value();
    } else if constexpr (std::is_same_v<Field, std::uint64_t>) {
        const std::optional<std::uint64_t> number = parse_unsigned(text);
        field = number.value_or(0);
        return number.has_value();
    } else {
        const std::optional<double> number = number_in_range(setting, text);
        field = static_cast<Field>(number.value_or(0));
        return number.has_value();
    }
}

template <typename Value>
std::string format_field(const Setting& setting, const std::optional<Value>& field) {
    return field ? format_field(setting, *field) : std::string(setting.words.back());
}

template <typename Value>
bool parse_field(const Setting& setting, std::string_view text, std::optional<Value>& field) {
    if (word_index(setting, text) != std::ssize(setting.words) - 1) return parse_field(setting, text, field.emplace());
    field.reset();
    return true;
}

std::string format_field(const Setting& setting, const BlackAfter& field) {
    const bool timed = field.mode == BlackAfter::Mode::minutes;
    return timed ? format_field(setting, field.minutes) : format_field(setting, field.mode);
}

bool parse_field(const Setting& setting, std::string_view text, BlackAfter& field) {
    field = {.mode = BlackAfter::Mode::minutes};
    return parse_field(setting, text, field.mode) || parse_field(setting, text, field.minutes);
}

std::string format_field(const Setting& setting, const NightHours& field) {
    if (field.mode != NightHours::Mode::hours) return format_field(setting, field.mode);
    return std::to_string(field.from) + "-" + std::to_string(field.until);
}

// "7", "07:00", "7h", "10 pm"
std::optional<int> parse_hour(std::string_view typed) {
    std::string text = folded(typed);
    const auto strip = [&](std::string_view ending) {
        const bool there = text.ends_with(ending);
        if (there) text = folded(text.substr(0, text.size() - ending.size()));
        return there;
    };
    const bool afternoon = strip("pm");
    const bool twelve_hours = afternoon || strip("am");
    for (const std::string_view ending : {":00", ".00", "h", "時"}) strip(ending);
    const std::optional<std::uint64_t> hour = parse_unsigned(text);
    if (!hour || *hour > (twelve_hours ? 12 : 24)) return std::nullopt;
    return static_cast<int>(twelve_hours ? *hour % 12 + (afternoon ? 12 : 0) : *hour % 24);
}

bool parse_field(const Setting& setting, std::string_view typed, NightHours& field) {
    field = {};
    if (parse_field(setting, typed, field.mode)) return true;
    const std::string text = folded(typed);
    for (const std::string_view dash : {"-", "\u2013", "\u2014", "\u301C", "~", "to"}) {
        const std::size_t at = text.find(dash);
        if (at == std::string::npos) continue;
        const std::optional<int> from = parse_hour(text.substr(0, at));
        const std::optional<int> until = parse_hour(text.substr(at + dash.size()));
        field = {.from = from.value_or(0), .until = until.value_or(0)};
        return from && until && from != until;
    }
    return false;
}

std::string format_field(const Setting& /*setting*/, const std::string& path) {
    return path;
}

bool parse_field(const Setting& /*setting*/, std::string_view text, std::string& path) {
    path = text;
    return std::ranges::none_of(path, [](unsigned char letter) { return letter < ' '; });
}

std::string format_field(const Setting& /*setting*/, const Words& field) {
    return join_names(field.lines, "|");
}

bool parse_field(const Setting& setting, std::string_view text, Words& field) {
    field = {split_lines(text)};
    const std::string letters = join_names(field.lines, "");
    const auto length = std::ranges::count_if(letters, [](char byte) { return (byte & 0xC0) != 0x80; });
    const auto refuse = [&](std::ptrdiff_t count, const std::string& things, int most) {
        if (count <= most) return;
        throw SettingError(std::string(setting.key) + ": " + std::to_string(count) + " " + things +
                           " would be too small to read; use " + std::to_string(most) + " at most");
    };
    refuse(length, "characters", kMaxTextLength);
    refuse(std::ssize(field.lines), "lines", kMaxTextLines);
    return std::ranges::none_of(letters, [](unsigned char letter) { return letter < ' '; });
}

std::string format_field(const Setting& /*setting*/, const Captions& field) {
    std::vector<std::string> kinds;
    if (field.date) kinds.emplace_back("date");
    if (field.folder) kinds.emplace_back("folder");
    if (field.name) kinds.emplace_back("name");
    if (field.title) kinds.emplace_back("title");
    return kinds.empty() ? "no" : join_names(kinds);
}

bool parse_field(const Setting& setting, std::string_view text, Captions& field) {
    field = {};
    if (word_index(setting, text) == 0 || folded(text) == "none") return true;
    const ParsedList list = parse_list(text, std::vector<std::string>(setting.words.begin() + 1, setting.words.end()));
    const auto has = [&](std::string_view kind) { return list.all || std::ranges::count(list.known, kind) > 0; };
    field = {has("date"), has("folder"), has("name"), has("title")};
    return list.unknown.empty() && field != Captions{};
}

// "a, b or c"
std::string alternatives(const std::vector<std::string_view>& words, const std::optional<NumberRange>& range) {
    std::vector<std::string> items(words.begin(), words.end());
    if (range) {
        const std::string kind = range->whole ? "a whole number" : "a number";
        items.push_back(kind + " from " + format_number(range->min) + " to " + format_number(range->max));
    }
    const std::string last = items.back();
    items.pop_back();
    return items.empty() ? last : join_names(items, ", ") + " or " + last;
}

template <auto Member>
Setting setting_row(Setting row) {
    if (row.values.empty()) row.values = alternatives(row.words, row.range);
    row.format = [](const Setting& self, const Settings& settings) { return format_field(self, settings.*Member); };
    row.parse = [](const Setting& self, std::string_view text, Settings& settings) {
        return parse_field(self, text, settings.*Member);
    };
    return row;
}

// The names that it takes come from the ListNames that callers hand in, under the same key.
Setting list_row(Setting row) {
    row.words = {"all"};
    row.values = "all, or names with commas";
    row.format = [](const Setting& self, const Settings& settings) {
        const std::vector<std::string>& names = settings.*self.list;
        return names.empty() ? "all" : join_names(names);
    };
    return row;
}

bool parse_list_setting(const Setting& setting, std::string_view text, const ListNames& names, Settings& settings) {
    const ParsedList list = parse_list(setting, text, names);
    if (!list.unknown.empty()) {
        throw SettingError(std::string(setting.key) + ": there is no " + std::string(setting.item) + " " +
                           cited(list.unknown.front()) + "; use " + describe_values(setting, names));
    }
    settings.*setting.list = list.all ? std::vector<std::string>() : list.known;
    return list.all || !list.known.empty();
}

std::vector<Setting> picture_settings() {
    return {
        setting_row<&Settings::source>({"source",
                                        "Where pictures come from. auto: the folder if one is named or has pictures, "
                                        "else the desktop. clock and text stand digits or words on the stage instead",
                                        {"auto", "desktop", "wallpaper", "folder", "clock", "text"}}),
        setting_row<&Settings::text>(
            {.key = "text",
             .help = "The words of source text, which this flag implies: up to 3 lines and 60 characters",
             .values = "up to 3 lines with | between them",
             .verbatim = true}),
        setting_row<&Settings::clock>({"clock", "In every third fall the rubble rises as the time", {"no", "yes"}}),
        setting_row<&Settings::folder>({.key = "folder",
                                        .help = "The folders of pictures. Empty: the one that the screensaver is in",
                                        .values = "paths with | between them"}),
        setting_row<&Settings::exclude>({.key = "exclude",
                                         .help = "Folders and files to leave out, with their copies. A bare name "
                                                 "applies at any depth, and may have * and ?",
                                         .values = "paths or names with | between them"}),
        setting_row<&Settings::subfolders>({"subfolders", "Look in a chosen folder's subfolders too", {"yes", "no"}}),
        setting_row<&Settings::order>(
            {"order", "The order of a folder's pictures. date: taken, else modified", {"shuffle", "name", "date"}}),
        setting_row<&Settings::favour>(
            {"favour",
             "memories: in a shuffle, photos from this day in earlier years come early. Not in render, or with a seed",
             {"memories", "none"}}),
        setting_row<&Settings::min_rating>(
            {"min-rating", "Show only photos with at least this many stars", {}, NumberRange{0, 5, true, "star"}}),
        setting_row<&Settings::fit>(
            {"fit",
             "fill crops a picture; fit shows it whole over a blurred copy; auto crops where "
             "little is lost, stands upright photos side by side, and stands a logo as its own shape",
             {"auto", "fill", "fit"}}),
        setting_row<&Settings::captions>({.key = "captions",
                                          .help = "What to write on a photo; several with commas",
                                          .words = {"no", "date", "folder", "name", "title"},
                                          .values = "no, or any of date, folder, name and title with commas"}),
        setting_row<&Settings::arrow_keys>(
            {"arrow-keys",
             "Right and Left change the picture and Space pauses, rather than wake the PC",
             {"no", "yes"}}),
    };
}

std::vector<Setting> show_settings() {
    return {
        setting_row<&Settings::size>({"size",
                                      "Cuboid height in 1080ths of the screen's shorter side",
                                      {"random"},
                                      NumberRange{kMinSize, kMaxSize, true}}),
        setting_row<&Settings::shape>(
            {"shape",
             "Bricks are 2:1 in running bond; tiles are thin; mixed blocks are small where the picture has detail",
             {"cube", "brick", "tile", "mixed", "random"}}),
        list_row({.key = "patterns",
                  .help = "The ways to fall, shuffled without repeats",
                  .list = &Settings::patterns,
                  .item = "pattern",
                  .file_ending = ".lua"}),
        list_row({.key = "structures",
                  .help = "What the picture turns out to be, shuffled without repeats",
                  .list = &Settings::structures,
                  .item = "structure"}),
        list_row({.key = "stages",
                  .help = "Where the wall stands, shuffled to suit the picture",
                  .list = &Settings::stages,
                  .item = "stage"}),
        list_row({.key = "materials",
                  .help = "What the wall is made of, shuffled to suit the picture and the stage",
                  .list = &Settings::materials,
                  .item = "material"}),
        setting_row<&Settings::stone>({"stone",
                                       "The kind of stone. Naming one and no materials means stone alone",
                                       {"soft", "scratched", "chiselled", "glossy", "random"}}),
        list_row({.key = "endings",
                  .help = "How a heap becomes the next picture, shuffled without repeats",
                  .list = &Settings::endings,
                  .item = "ending"}),
        setting_row<&Settings::night_hours>({.key = "night-hours",
                                             .help = "When to keep to dark stages, at half brightness",
                                             .words = {"off", "always"},
                                             .values = "two different hours such as 22-7, off or always"}),
        setting_row<&Settings::speed>(
            {"speed", "How fast it moves; below 1 is slow motion", {}, NumberRange{0.25, 4, false, "x"}}),
        setting_row<&Settings::hold>({"hold",
                                      "Seconds that the whole picture stays. auto: 1.5 for the desktop, 6 for a photo",
                                      {"auto"},
                                      NumberRange{0, 600, false, "second"}}),
        setting_row<&Settings::rest>({"rest",
                                      "Seconds that the heap lies once it is calm. auto: 2",
                                      {"auto"},
                                      NumberRange{0, 600, false, "second"}}),
        setting_row<&Settings::camera>({"camera", "Whether the camera follows the action", {"moving", "fixed"}}),
    };
}

std::vector<Setting> system_settings() {
    return {
        setting_row<&Settings::monitors>({"monitors",
                                          "A show on each monitor, on the primary alone, or one wall across all",
                                          {"each", "primary", "span"}}),
        setting_row<&Settings::renderer>({"renderer",
                                          "What draws the show. auto: OpenGL where there is a graphics card",
                                          {"auto", "opengl", "software"}}),
        setting_row<&Settings::quality>(
            {"quality",
             "How much detail is drawn. auto: the most that keeps the PC quiet; high in render",
             {"low", "medium", "high", "auto"}}),
        setting_row<&Settings::floor>(
            {"floor", "What draws the floor while OpenGL draws the rest", {"auto", "shader", "software"}}),
        setting_row<&Settings::fps>(
            {"fps", "Most frames a second; also a clip's rate", {}, NumberRange{15, 240, true, "fps"}}),
        setting_row<&Settings::desktop_when_locked>(
            {"desktop-when-locked", "Show open windows although resuming needs a password", {"no", "yes"}}),
        setting_row<&Settings::black_after>({"black-after",
                                             "Minutes until the screens go black. auto: never on mains, 10 on battery",
                                             {"auto", "never"},
                                             NumberRange{0, 10080, false, "minute"}}),
        setting_row<&Settings::seed>({.key = "seed",
                                      .help = "One seed always gives the same show",
                                      .words = {"random"},
                                      .range = NumberRange{0, 0x1p64, true},
                                      .values = "random or a whole number from 0 up"}),
    };
}

std::vector<Setting> make_settings_table() {
    std::vector<Setting> table = picture_settings();
    for (const std::vector<Setting>& rows : {show_settings(), system_settings()}) {
        table.insert(table.end(), rows.begin(), rows.end());
    }
    return table;
}

const Setting& known_setting(std::string_view key) {
    const Setting* setting = find_setting(key);
    if (setting == nullptr) throw SettingError("there is no setting " + cited(key));
    return *setting;
}

}  // namespace

std::span<const Setting> all_settings() {
    static const std::vector<Setting> table = make_settings_table();
    return table;
}

const Setting* find_setting(std::string_view key) {
    const auto found = std::ranges::find(all_settings(), folded(key), &Setting::key);
    return found == all_settings().end() ? nullptr : &*found;
}

std::string get_setting(const Settings& settings, std::string_view key) {
    const Setting& setting = known_setting(key);
    return setting.format(setting, settings);
}

void set_setting(Settings& settings, std::string_view key, std::string_view text, const ListNames& names) {
    const Setting& setting = known_setting(key);
    Settings changed = settings;
    const bool understood = setting.list != nullptr
                                ? parse_list_setting(setting, text, names, changed)
                                : setting.parse(setting, setting.verbatim ? text : unwrapped(text), changed);
    if (!understood) {
        throw SettingError(std::string(setting.key) + ": cannot use " + cited(text) + "; use " +
                           describe_values(setting, names));
    }
    settings = std::move(changed);
}

ParsedList parse_list(const Setting& setting, std::string_view text, const ListNames& names) {
    // Asking for the names may mean reading a folder.
    if (folded(text) == "all") return {.all = true};
    return parse_list(text, names(setting.key), setting.file_ending);
}

std::string describe_values(const Setting& setting, const ListNames& names) {
    if (setting.list == nullptr) return setting.values;
    const std::string files =
        setting.file_ending.empty() ? "" : ", or the path of a " + std::string(setting.file_ending) + " file";
    return setting.values + ": " + join_names(names(setting.key), ", ") + files;
}

std::string describe_changes(const Settings& settings) {
    std::vector<std::string> changes;
    for (const Setting& setting : all_settings()) {
        const std::string value = setting.format(setting, settings);
        if (value != setting.format(setting, {})) changes.push_back(std::string(setting.key) + "=" + value);
    }
    return join_names(changes, " ");
}

}  // namespace dc
