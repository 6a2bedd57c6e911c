#include "saver/dialog/strings.h"

#include <windows.h>

#include <array>

#include "platform/windows/text.h"
#include "scenery/material_list.h"
#include "scenery/stage_list.h"
#include "settings/table.h"
#include "settings/text.h"
#include "show/endings/ending.h"
#include "show/structures/structure_list.h"

namespace dc {
namespace {

struct WordLabel {
    std::string_view key;  // empty: of any setting
    std::string_view word;
    std::string_view english;
    std::string_view japanese;
};

constexpr auto kWordLabels = std::to_array<WordLabel>({
    {"source", "auto", "The folders; with none, the desktop", "フォルダー (なければデスクトップ)"},
    {"source", "desktop", "The desktop", "デスクトップ"},
    {"source", "wallpaper", "The wallpaper", "壁紙"},
    {"source", "folder", "The folders' pictures", "フォルダーの画像"},
    {"source", "clock", "A clock", "時計"},
    {"source", "text", "Your words (see Structures)", "自分の文字 (「構造物」で入力)"},
    {"order", "shuffle", "Shuffled", "シャッフル"},
    {"order", "name", "By name", "名前順"},
    {"order", "date", "By date", "日付順"},
    {"favour", "memories", "Memories", "思い出"},
    {"favour", "none", "Nothing", "なし"},
    {"min-rating", "0", "Any", "指定なし"},
    {"min-rating", "1", "1 star or more", "星 1 つ以上"},
    {"min-rating", "2", "2 stars or more", "星 2 つ以上"},
    {"min-rating", "3", "3 stars or more", "星 3 つ以上"},
    {"min-rating", "4", "4 stars or more", "星 4 つ以上"},
    {"min-rating", "5", "5 stars", "星 5 つ"},
    {"fit", "fill", "Crop to fill", "切り抜く"},
    {"fit", "fit", "Show whole", "全体を表示"},
    {"shape", "cube", "Cubes", "立方体"},
    {"shape", "brick", "Bricks", "レンガ"},
    {"shape", "tile", "Tiles", "タイル"},
    {"shape", "mixed", "Mixed sizes", "大小さまざま"},
    {"patterns", "crumble", "Crumble", "崩落"},
    {"patterns", "blast", "Blast", "爆破"},
    {"patterns", "wrecking-ball", "Wrecking ball", "鉄球"},
    {"patterns", "cannonade", "Cannonade", "砲撃"},
    {"patterns", "topple", "Topple", "倒壊"},
    {"patterns", "domino", "Domino", "ドミノ"},
    {"patterns", "implode", "Implode", "爆破解体"},
    {"patterns", "earthquake", "Earthquake", "地震"},
    {"patterns", "vortex", "Vortex", "竜巻"},
    {"patterns", "hourglass", "Hourglass", "砂時計"},
    {"patterns", "zero-gravity", "Zero gravity", "無重力"},
    {"patterns", "windows", "Windows", "ウィンドウ"},
    {"patterns", "twist", "Twist", "ねじれ"},
    {"patterns", "ripple", "Ripple", "波紋"},
    {"patterns", "silhouette", "Silhouette", "シルエット"},
    {"patterns", "layers", "Layers", "レイヤー"},
    {"patterns", "peel", "Peel", "めくれ"},
    {"patterns", "fireworks", "Fireworks", "花火"},
    {"patterns", "shatter", "Shatter", "ひび割れ"},
    {"patterns", "galaxy", "Galaxy", "銀河"},
    {"patterns", "unzip", "Unzip", "らせん崩し"},
    {"patterns", "pull", "Pull", "板抜き"},
    {"patterns", "bowling", "Bowling", "ボウリング"},
    {"structures", "wall", "Wall", "壁"},
    {"structures", "city", "City", "街"},
    {"structures", "tower", "Tower", "塔"},
    {"structures", "planks", "Planks", "板積み"},
    {"structures", "dominoes", "Dominoes", "ドミノ"},
    {"structures", "steps", "Steps", "階段"},
    {"endings", "rebuild", "Rebuild", "組み直し"},
    {"endings", "rewind", "Rewind", "巻き戻し"},
    {"endings", "reveal", "Reveal", "だまし絵"},
    {"stages", "terrace", "Terrace", "テラス"},
    {"stages", "night", "Night", "夜"},
    {"stages", "void", "Void", "虚空"},
    {"stages", "lake", "Lake", "湖"},
    {"stages", "snow", "Snow", "雪"},
    {"stages", "desert", "Desert", "砂漠"},
    {"night-hours", "off", "Off", "なし"},
    {"night-hours", "always", "Always", "常に"},
    {"materials", "stone", "Stone", "石"},
    {"materials", "wood", "Wood", "木"},
    {"materials", "metal", "Metal", "金属"},
    {"materials", "plastic", "Plastic", "プラスチック"},
    {"materials", "glass", "Glass", "ガラス"},
    {"materials", "glow", "Glow", "発光"},
    {"stone", "soft", "Weathered", "風化"},
    {"stone", "scratched", "Scratched", "ひっかき傷"},
    {"stone", "chiselled", "Chiselled", "のみ削り"},
    {"stone", "glossy", "Glossy", "光沢"},
    {"camera", "moving", "Moving", "動く"},
    {"camera", "fixed", "Fixed", "固定"},
    {"monitors", "each", "A show on each", "モニターごとに別々に"},
    {"monitors", "primary", "The primary only; the others black", "メインのみ (ほかは黒)"},
    {"monitors", "span", "One wall across all", "すべてにまたがる一枚の壁"},
    {"quality", "low", "Low", "低"},
    {"quality", "medium", "Medium", "中"},
    {"quality", "high", "High", "高"},
    {"renderer", "opengl", "The graphics card (OpenGL)", "グラフィックスカード (OpenGL)"},
    {"floor", "shader", "The graphics card (shader)", "グラフィックスカード (シェーダー)"},
    {"", "software", "The processor (software)", "CPU (ソフトウェア)"},
    {"", "auto", "Automatic", "自動"},
    {"", "random", "Random", "ランダム"},
    {"", "never", "Never", "しない"},
});

struct Request {
    std::string_view key;
    std::string_view english;
    std::string_view japanese;
};

constexpr auto kRequests = std::to_array<Request>({
    {"patterns", "Tick at least one pattern, or the picture has no way to fall.",
     "崩れ方を一つ以上選んでください。選ばないと画像を崩せません。"},
    {"structures", "Tick at least one structure.", "構造物を一つ以上選んでください。"},
    {"stages", "Tick at least one stage.", "舞台を一つ以上選んでください。"},
    {"materials", "Tick at least one material.", "素材を一つ以上選んでください。"},
    {"endings", "Tick at least one ending.", "終わり方を一つ以上選んでください。"},
    {"text", "More than 3 lines or 60 characters would be too small to read.",
     "3 行または 60 文字を超えると、小さすぎて読めません。"},
    {"night-hours", "Enter two different hours, such as 22-7.", "22-7 のように、異なる二つの時刻を入力してください。"},
    {"seed", "Enter a whole number from 0 up.", "0 以上の整数を入力してください。"},
});

}  // namespace

std::string localized(std::string_view english, std::string_view japanese) {
    return std::string(uses_japanese() ? japanese : english);
}

std::string with_separators(int number) {
    std::array<wchar_t, 8> separator{};
    GetLocaleInfoEx(LOCALE_NAME_USER_DEFAULT, LOCALE_STHOUSAND, separator.data(), separator.size());
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, to_utf8(separator.data()));
    return text;
}

std::string word_label(std::string_view key, std::string_view word) {
    for (const WordLabel& label : kWordLabels) {
        if (label.word == word && (label.key.empty() || label.key == key))
            return localized(label.english, label.japanese);
    }
    return std::string(word);
}

std::string word_summary(std::string_view key, std::string_view word) {
    const auto summary = [](const auto* kind) { return kind ? localized(kind->summary, kind->summary_japanese) : ""; };
    if (key == "structures") return summary(find_structure(word));
    if (key == "stages") return summary(find_stage(word));
    if (key == "materials") return summary(find_material(word));
    return summary(find_ending(word));
}

std::optional<std::string> correction_request(const Setting& setting) {
    for (const Request& request : kRequests) {
        if (request.key == setting.key) return localized(request.english, request.japanese);
    }
    if (!setting.range) return std::nullopt;
    const std::string min = format_number(setting.range->min);
    const std::string max = format_number(setting.range->max);
    const std::string kind = setting.range->whole ? localized("a whole number", "整数") : localized("a number", "数");
    return localized("Enter " + kind + " from " + min + " to " + max + ".",
                     min + " から " + max + " までの" + kind + "を入力してください。");
}

}  // namespace dc
