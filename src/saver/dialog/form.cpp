#include "saver/dialog/form.h"

#include <commctrl.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/path.h"
#include "saver/dialog/ids.h"
#include "saver/dialog/strings.h"
#include "settings/presets.h"
#include "settings/table.h"
#include "settings/text.h"
#include "show/shuffler.h"

namespace dc {
namespace {

// A combo box offers the setting's words, then the examples here. If it has those or a range, others may be typed.
struct ComboField {
    int id;
    std::string_view key;
    std::string_view examples;
};

struct Field {
    int id;
    std::string_view key;
};

constexpr auto kChecklistFields = std::to_array<Field>({
    {IDC_PATTERNS, "patterns"},
    {IDC_STRUCTURES, "structures"},
    {IDC_STAGES, "stages"},
    {IDC_MATERIALS, "materials"},
    {IDC_ENDINGS, "endings"},
});

constexpr auto kPathFields = std::to_array<Field>({{IDC_FOLDERS, "folder"}, {IDC_EXCLUDED, "exclude"}});

constexpr auto kComboFields = std::to_array<ComboField>({
    {IDC_SHAPE, "shape"},
    {IDC_SPEED, "speed", "0.25,0.5,0.75,1,1.5,2,4"},
    {IDC_CAMERA, "camera"},
    {IDC_HOLD, "hold", "0,3,10,30,60,300"},
    {IDC_REST, "rest", "0,2,5,10,30,60"},
    {IDC_NIGHT_HOURS, "night-hours", "20-6,21-7,22-7,23-7,0-6"},
    {IDC_STONE, "stone"},
    {IDC_SOURCE, "source"},
    {IDC_FIT, "fit"},
    {IDC_ORDER, "order"},
    {IDC_FAVOUR, "favour"},
    {IDC_MIN_RATING, "min-rating", "0,1,2,3,4,5"},
    {IDC_MONITORS, "monitors"},
    {IDC_FPS, "fps", "30,60,120,144,240"},
    {IDC_BLACK_AFTER, "black-after", "5,15,30,60,120"},
    {IDC_QUALITY, "quality"},
    {IDC_RENDERER, "renderer"},
    {IDC_FLOOR, "floor"},
    {IDC_SEED, "seed"},
});

constexpr auto kTickFields = std::to_array<Field>({
    {IDC_CLOCK, "clock"},
    {IDC_SUBFOLDERS, "subfolders"},
    {IDC_ARROW_KEYS, "arrow-keys"},
    {IDC_WHEN_LOCKED, "desktop-when-locked"},
});

// Their keys are the words of the one setting `captions`.
constexpr auto kCaptionFields = std::to_array<Field>({{IDC_CAPTION_DATE, "date"},
                                                      {IDC_CAPTION_FOLDER, "folder"},
                                                      {IDC_CAPTION_NAME, "name"},
                                                      {IDC_CAPTION_TITLE, "title"}});

// Each is about a tenth more than the one before, so that every step of the slider looks alike.
constexpr std::array kSizeStops{kMinSize, 9,  10, 11, 12, 13, 14, 15, 16,  18,  20,  22,  24,  27,  30,  33,      36,
                                40,       45, 50, 54, 60, 68, 77, 90, 100, 108, 120, 135, 154, 180, 216, kMaxSize};
constexpr int kStopsPerPage = 4;

std::vector<std::string_view> offered_values(const ComboField& field) {
    std::vector<std::string_view> values = find_setting(field.key)->words;
    for (const auto value : std::views::split(field.examples, ',')) values.emplace_back(value.begin(), value.end());
    return values;
}

void fill_combo(Control combo, const ComboField& field) {
    for (const std::string_view value : offered_values(field)) {
        combo.send(CB_ADDSTRING, 0, to_wide(word_label(field.key, value)).c_str());
    }
}

void label_preset_buttons(HWND dialog) {
    static_assert(IDC_PRESET_3 == IDC_PRESET_1 + 2);
    int id = IDC_PRESET_1;
    for (const Preset& preset : all_presets())
        Control(dialog, id++).set_text(localized(preset.name, preset.name_japanese));
    for (; id <= IDC_PRESET_3; ++id) DestroyWindow(GetDlgItem(dialog, id));
}

std::vector<ChecklistRow> rows_of(std::string_view key) {
    std::vector<ChecklistRow> rows;
    for (const std::string& name : list_names(key))
        rows.push_back({name, word_label(key, name), word_summary(key, name)});
    return rows;
}

ChecklistRow row_of(const PatternListing& listing) {
    const Pattern& pattern = listing.pattern;
    const std::string& japanese = pattern.summary_japanese.empty() ? pattern.summary : pattern.summary_japanese;
    return {.name = pattern.name,
            .label = pattern.file.empty() ? word_label("patterns", pattern.name) : pattern.name,
            .about = listing.error.empty() ? localized(pattern.summary, japanese)
                                           : localized("Error: ", "エラー: ") + listing.error};
}

void show_combo(Control combo, const std::string& label) {
    const LRESULT row = combo.send(CB_FINDSTRINGEXACT, -1, to_wide(label).c_str());
    combo.send(CB_SETCURSEL, row);
    if (row == CB_ERR) combo.set_text(label);
}

std::string combo_value(Control combo, const ComboField& field) {
    std::string text = combo.text();
    for (const std::string_view value : offered_values(field)) {
        if (text == word_label(field.key, value)) return std::string(value);
    }
    return text;
}

}  // namespace

Form::Form(HWND dialog, const Settings& settings) : dialog_(dialog) {
    for (const Field& field : kChecklistFields) {
        Checklist& list = checklists_.emplace(field.id, Control(dialog_, field.id)).first->second;
        if (field.id != IDC_PATTERNS) list.set_rows(rows_of(field.key));
    }
    for (const Field& field : kPathFields) path_lists_.emplace(field.id, Control(dialog_, field.id));
    for (const ComboField& field : kComboFields) fill_combo({dialog_, field.id}, field);
    Control(dialog_, IDC_SIZE_SLIDER).send(TBM_SETPAGESIZE, 0, kStopsPerPage);
    label_preset_buttons(dialog_);

    const std::vector<std::string> names = list_names("patterns");
    for (const std::string& item : settings.patterns) {
        if (std::ranges::count(names, item) == 0) script_paths_.push_back(item);
    }
    std::vector<PatternListing> untried;
    for (Pattern& pattern : available_patterns(script_paths_)) untried.push_back({std::move(pattern)});
    list_patterns(std::move(untried));
    show(settings);
}

void Form::show(const Settings& settings) {
    for (const ComboField& field : kComboFields) {
        show_combo({dialog_, field.id}, word_label(field.key, get_setting(settings, field.key)));
    }
    for (const Field& field : kTickFields) {
        Control(dialog_, field.id).set_ticked(get_setting(settings, field.key) == "yes");
    }
    for (const Field& field : kCaptionFields) {
        Control(dialog_, field.id).set_ticked(get_setting(settings, "captions").find(field.key) != std::string::npos);
    }
    for (const Field& field : kPathFields) paths(field.id).show(get_setting(settings, field.key));
    Control(dialog_, IDC_TEXT).set_text(get_setting(settings, "text"));
    show_size(settings.size);
    for (const Field& field : kChecklistFields) checklist(field.id).show(get_setting(settings, field.key));
}

void Form::show_source(Source source) const {
    show_combo({dialog_, IDC_SOURCE}, word_label("source", get_setting({.source = source}, "source")));
}

void Form::show_preset(const Settings& settings) const {
    std::string summary = localized("Your own settings. A preset keeps your folders.",
                                    "独自の設定です。プリセットを選んでもフォルダーは変わりません。");
    int id = IDC_PRESET_1;
    for (const Preset& preset : all_presets()) {
        const bool matches = matches_preset(settings, preset, list_names);
        Control(dialog_, id++).set_ticked(matches);
        if (matches) summary = localized(preset.summary, preset.summary_japanese);
    }
    Control(dialog_, IDC_PRESET_NOTE).set_text(summary);
}

bool Form::take_excluded_name() {
    const Control typed(dialog_, IDC_EXCLUDED_NAME);
    const std::vector<std::string> names = split_paths(typed.text());
    for (const std::string& name : names) paths(IDC_EXCLUDED).add(name);
    typed.set_text("");
    return !names.empty();
}

std::optional<FieldError> Form::read(Settings& settings) const {
    std::optional<FieldError> first;
    const auto take = [&](int id, std::string_view key, const std::string& text) {
        try {
            set_setting(settings, key, text, list_names);
        } catch (const SettingError& error) {
            if (!first) first = {id, correction_request(*find_setting(key)).value_or(error.what())};
        }
    };
    take(IDC_SIZE_SLIDER, "size", size_text());
    for (const Field& field : kChecklistFields) take(field.id, field.key, checklist(field.id).ticked());
    for (const Field& field : kPathFields) take(field.id, field.key, path_lists_.at(field.id).value());
    take(IDC_TEXT, "text", Control(dialog_, IDC_TEXT).text());
    take(IDC_CAPTION_DATE, "captions", captions_text());
    for (const ComboField& field : kComboFields) {
        take(field.id, field.key, combo_value({dialog_, field.id}, field));
    }
    for (const Field& field : kTickFields)
        take(field.id, field.key, Control(dialog_, field.id).ticked() ? "yes" : "no");
    if (!first && settings.source == Source::text && settings.text.lines.empty())
        first = {IDC_TEXT, localized("Type the words to show.", "表示する文字を入力してください。")};
    if (!first && !settings.structures.empty() && !structure_conflict(settings).empty()) {
        first = {IDC_STRUCTURES,
                 localized("None of the ticked patterns can bring these structures down. Tick more of either.",
                           "選んだ崩れ方では、この構造物を崩せません。崩れ方か構造物を増やしてください。")};
    }
    return first;
}

Settings Form::with_selections(Settings settings) const {
    const auto narrow = [this](int id, std::vector<std::string>& names) {
        if (const ChecklistRow* row = checklist(id).selected()) names = {row->name};
    };
    narrow(IDC_PATTERNS, settings.patterns);
    narrow(IDC_STAGES, settings.stages);
    narrow(IDC_MATERIALS, settings.materials);
    narrow(IDC_ENDINGS, settings.endings);
    // A selected structure and a selected pattern may not suit each other. The one whose page is open is then played.
    Settings built = settings;
    narrow(IDC_STRUCTURES, built.structures);
    if (!checklist(IDC_STRUCTURES).selected() || structure_conflict(built).empty()) return built;
    if (!IsWindowVisible(GetDlgItem(dialog_, IDC_STRUCTURES))) return settings;
    built.patterns.clear();
    return built;
}

void Form::list_patterns(std::vector<PatternListing> patterns) {
    patterns_ = std::move(patterns);
    std::vector<ChecklistRow> rows(patterns_.size());
    std::ranges::transform(patterns_, rows.begin(), row_of);
    for (ChecklistRow& row : rows) {
        if (std::ranges::count(script_paths_, row.name) == 0) continue;
        row = {row.name, to_text(to_path(row.name).filename()), row.about.empty() ? row.name : row.about, false};
    }
    checklists_.at(IDC_PATTERNS).set_rows(std::move(rows));
}

bool Form::user_script_is_selected() const {
    const PatternListing* selected = selected_pattern();
    return selected && !selected->pattern.file.empty();
}

std::string Form::script_note() const {
    if (const PatternListing* selected = selected_pattern(); selected && !selected->error.empty())
        return selected->error;
    for (const PatternListing& listing : patterns_) {
        if (!listing.error.empty()) return listing.error;
    }
    return localized("You can write patterns of your own in Notepad. The folder has an example, and Help explains.",
                     "メモ帳で自分だけの崩れ方を作れます。見本はフォルダーに、説明はヘルプにあります。");
}

void Form::lay_out() const {
    for (const auto& [id, list] : checklists_) list.lay_out();
    for (const auto& [id, list] : path_lists_) list.lay_out();
}

const PatternListing* Form::selected_pattern() const {
    const ChecklistRow* row = checklist(IDC_PATTERNS).selected();
    for (const PatternListing& listing : patterns_) {
        if (row && listing.pattern.name == row->name) return &listing;
    }
    return nullptr;
}

std::string Form::captions_text() const {
    std::vector<std::string> words;
    for (const Field& field : kCaptionFields) {
        if (Control(dialog_, field.id).ticked()) words.emplace_back(field.key);
    }
    return words.empty() ? "no" : join_names(words);
}

// A stored size between two stops gets a stop of its own, so that OK does not change it.
void Form::show_size(std::optional<int> size) {
    const int shown = size.value_or(*Settings{}.size);
    size_stops_.assign(kSizeStops.begin(), kSizeStops.end());
    auto stop = std::ranges::lower_bound(size_stops_, shown);
    if (*stop != shown) stop = size_stops_.insert(stop, shown);
    const Control slider(dialog_, IDC_SIZE_SLIDER);
    slider.send(TBM_SETRANGEMAX, FALSE, std::ssize(size_stops_) - 1);
    slider.send(TBM_SETPOS, TRUE, stop - size_stops_.begin());
    Control(dialog_, IDC_SIZE_RANDOM).set_ticked(!size);
}

std::string Form::size_text() const {
    if (Control(dialog_, IDC_SIZE_RANDOM).ticked()) return "random";
    return std::to_string(size_stops_.at(Control(dialog_, IDC_SIZE_SLIDER).send(TBM_GETPOS)));
}

}  // namespace dc
