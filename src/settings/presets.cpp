#include "settings/presets.h"

#include <algorithm>
#include <array>

#include "settings/table.h"

namespace dc {
namespace {

// Every key that a preset sets must be here, so that choosing another one undoes it.
constexpr auto kPresetKeys =
    std::to_array<std::string_view>({"source", "clock", "captions", "size", "shape", "patterns", "structures", "stages",
                                     "materials", "stone", "endings", "speed", "hold", "rest", "camera"});

}  // namespace

std::span<const Preset> all_presets() {
    static const std::vector<Preset> presets{
        {"Showpiece", "ショー", "Every pattern, one after another. These are the defaults.",
         "すべての崩れ方を次々に見せます。既定の設定です。"},
        {"Photo frame",
         "フォトフレーム",
         "Each photo stays for a minute with its date, and then comes down gently.",
         "写真を日付とともに 1 分ずつ表示し、穏やかに崩します。",
         {{"source", "folder"},
          {"captions", "date"},
          {"patterns", "crumble,domino,hourglass,zero-gravity,ripple,layers,peel"},
          {"structures", "wall,dominoes,steps"},
          {"speed", "0.75"},
          {"hold", "60"}}},
        {"Clock",
         "時計",
         "The time in large digits, which crumble as the minutes pass.",
         "時刻を大きな数字で表示し、1 分ごとに崩します。",
         {{"source", "clock"}}},
    };
    return presets;
}

Settings with_preset(Settings settings, const Preset& preset, const ListNames& names) {
    for (const std::string_view key : kPresetKeys) set_setting(settings, key, get_setting({}, key), names);
    for (const auto& [key, text] : preset.values) set_setting(settings, key, text, names);
    return settings;
}

bool matches_preset(const Settings& settings, const Preset& preset, const ListNames& names) {
    const auto sorted = [](Settings each) {
        for (const Setting& setting : all_settings()) {
            if (setting.list != nullptr) std::ranges::sort(each.*setting.list);
        }
        return each;
    };
    return sorted(settings) == sorted(with_preset(settings, preset, names));
}

}  // namespace dc
