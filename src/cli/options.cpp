#include "cli/options.h"

#include "settings/table.h"
#include "settings/text.h"
#include "show/shuffler.h"

namespace dc {
namespace {

// "fill|fit", "auto|0..600"
std::string value_syntax(const Setting& setting) {
    std::vector<std::string> forms(setting.words.begin(), setting.words.end());
    if (setting.key == "folder" || setting.key == "exclude") {
        forms.emplace_back("\"PATH|PATH...\"");
    } else if (setting.key == "text") {
        forms.emplace_back("\"LINE|LINE...\"");
    } else if (setting.list != nullptr) {
        forms.emplace_back("NAME,NAME...");
    } else if (setting.key == "seed") {
        forms.emplace_back("NUMBER");
    } else if (setting.range) {
        forms.push_back(format_number(setting.range->min) + ".." + format_number(setting.range->max));
    }
    return join_names(forms, "|");
}

}  // namespace

std::vector<Flag> setting_flags() {
    std::vector<Flag> flags;
    for (const Setting& setting : all_settings()) {
        const std::string fallback = get_setting({}, setting.key);
        std::string help = std::string(setting.help) + ".";
        if (setting.list != nullptr) help += " Takes " + describe_values(setting, list_names) + ".";
        if (!fallback.empty()) help += " Default: " + fallback + ".";
        flags.push_back({std::string(setting.key), value_syntax(setting), help});
    }
    return flags;
}

Flag in_turn_flag() {
    return {"in-turn", "",
            "Use the listed structures, patterns, stages, materials and endings in the order given, one of each for "
            "every fall."};
}

Settings with_flags(Settings settings, const Arguments& args) {
    try {
        for (const auto& [flag, text] : args.flags) {
            if (find_setting(flag) != nullptr) set_setting(settings, flag, text, list_names);
        }
    } catch (const SettingError& error) {
        throw UsageError(std::string("--") + error.what());
    }
    if (args.has("text") && !args.has("source")) settings.source = Source::text;
    if ((args.has("text") || args.has("source")) && settings.source == Source::text && settings.text.lines.empty())
        throw UsageError("--text: there are no words to show; give some, such as --text \"Happy birthday\"");
    if (args.has("stone") && !args.has("materials")) imply_materials(settings);
    if (args.has("structures") || args.has("patterns") || args.has("camera")) {
        if (const std::string conflict = structure_conflict(settings); !conflict.empty()) throw UsageError(conflict);
    }
    return settings;
}

std::optional<Size> resolution_flag(const Arguments& args) {
    if (!args.has("resolution")) return std::nullopt;
    const std::string text = folded(args.flags.at("resolution"));
    const auto fits = [](std::optional<std::uint64_t> side) { return side && *side >= 1 && *side <= kMaxCanvasSide; };
    for (const std::string_view times : {"x", "\u00D7", "*"}) {
        const std::size_t at = text.find(times);
        if (at == std::string::npos) continue;
        const std::optional<std::uint64_t> width = parse_unsigned(text.substr(0, at));
        const std::optional<std::uint64_t> height = parse_unsigned(text.substr(at + times.size()));
        if (fits(width) && fits(height)) return Size{static_cast<int>(*width), static_cast<int>(*height)};
    }
    throw UsageError("--resolution: cannot use " + cited(text) +
                     "; use a size such as 1920x1080, with sides from 1 to " + std::to_string(kMaxCanvasSide));
}

std::string describe_size(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

}  // namespace dc
