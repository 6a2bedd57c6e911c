#include "show/patterns/user_patterns.h"

#include <fstream>
#include <set>

#include "base/log.h"
#include "base/path.h"
#include "platform/files.h"
#include "platform/program_folder.h"
#include "settings/name_list.h"
#include "settings/text.h"
#include "show/patterns/lua/binding.h"

namespace dc {
namespace {

// Notepad adds ".txt" to a name that is typed without quotation marks.
bool has_script_ending(std::string_view name) {
    const std::string plain = folded(name);
    return plain.ends_with(".lua") || plain.ends_with(".lua.txt");
}

// The pattern's name for a file in a folder of scripts, or "" if the file is no script.
std::string script_name(std::filesystem::path file) {
    try {
        if (folded(to_text(file.extension())) == ".txt") file.replace_extension();
        const std::string name = to_text(file.stem());
        return folded(to_text(file.extension())) == ".lua" && !name.starts_with('.') ? name : "";
    } catch (const std::filesystem::filesystem_error&) {
        return "";  // Windows allows names that are not Unicode
    }
}

// The file is read again for each fall, so that an edit takes effect.
Pattern pattern_in(const std::filesystem::path& file, const std::string& name, const PrintSink& print) {
    const auto plan = [file, print](const Structure& structure, Random& random) {
        return run_script(read_script(file), structure, random, print).cues;
    };
    const auto build = [file, print](const Site& site, Random& random) {
        return build_from_script(read_script(file), site, random, print);
    };
    return {.name = name, .plan = plan, .file = file, .build = build};
}

// In the order of their names. The dialog calls this on its main thread, so it touches no file in the folder.
std::vector<std::filesystem::path> scripts_in(const std::filesystem::path& folder) {
    std::set<std::pair<std::string, FileName>> sorted;
    try {
        const Listing listing = list_folder(folder);
        while (const std::optional<FolderEntry> entry = listing.next()) {
            if (entry->kind != FolderEntry::Kind::folder && !script_name(entry->name).empty())
                sorted.emplace(folded(to_text(entry->name)), entry->name);
        }
    } catch (const std::runtime_error&) {
        return {};  // most users have no such folder
    }
    std::vector<std::filesystem::path> files;
    files.reserve(sorted.size());
    for (const auto& [order, name] : sorted) files.push_back(folder / name);
    return files;
}

}  // namespace

void ScriptPolicy::report(const ScriptError& error, bool saw_capture) const {
    if (on_error) {
        on_error(error.what());
    } else {
        log_line("pattern dropped: " + (saw_capture ? error.without_secrets() : error.what()));
    }
}

ScriptFolders script_folders(const Places& places) {
    ScriptFolders folders;
    if (!places.app_data.empty()) folders.push_back(places.app_data / "patterns");
    if (const std::filesystem::path own = program_folder(places); !own.empty()) folders.push_back(own / "patterns");
    return folders;
}

std::vector<Pattern> available_patterns(std::span<const std::string> chosen, const PrintSink& print,
                                        const ScriptFolders& folders) {
    std::vector<Pattern> patterns(all_patterns().begin(), all_patterns().end());
    std::set<std::string> taken;  // the first script of each name wins
    for (const std::filesystem::path& folder : folders) {
        for (const std::filesystem::path& file : scripts_in(folder)) {
            const std::string name = script_name(file);
            if (!taken.insert(folded(name)).second) continue;
            const std::span shipped = std::span(patterns).first(all_patterns().size());
            const auto replaced = std::ranges::find_if(
                shipped, [&](const Pattern& other) { return other.file.empty() && same_name(other.name, name); });
            if (replaced != shipped.end()) {
                *replaced = pattern_in(file, replaced->name, print);
            } else {
                patterns.push_back(pattern_in(file, name, print));
            }
        }
    }
    for (const std::string& item : chosen) {
        std::filesystem::path file = to_path(item);
        if (!has_script_ending(item) || std::ranges::count(patterns, item, &Pattern::name) > 0) continue;
        // If the current folder has no "sweep.lua", that name means the one in a folder of scripts.
        const auto listed = std::ranges::find_if(patterns, [&](const Pattern& other) {
            return !other.file.empty() && same_name(other.name, script_name(file));
        });
        std::error_code ignored;
        if (!file.has_parent_path() && !exists(file, ignored) && listed != patterns.end()) file = listed->file;
        patterns.push_back(pattern_in(file, item, print));
    }
    return patterns;
}

std::vector<Pattern> with_traits(std::vector<Pattern> patterns, std::span<const std::string> chosen) {
    for (Pattern& pattern : patterns) {
        if (pattern.file.empty() || !is_chosen(chosen, pattern.name)) continue;
        try {
            pattern.traits = describe_script(read_script(pattern.file)).traits;
        } catch (const ScriptError&) {
            pattern.traits = {};
        }
    }
    return patterns;
}

std::vector<Pattern> chosen_scripts(std::span<const std::string> chosen, const ScriptFolders& folders) {
    std::vector<Pattern> patterns = available_patterns(chosen, {}, folders);
    std::erase_if(patterns,
                  [&](const Pattern& pattern) { return pattern.file.empty() || !is_chosen(chosen, pattern.name); });
    return patterns;
}

std::filesystem::path prepare_script_folder() {
    std::filesystem::path folder = script_folders().at(0);
    std::filesystem::create_directories(folder);
    if (std::filesystem::is_empty(folder)) {
        const std::filesystem::path example = folder / "example.lua";
        if (!(std::ofstream(example) << example_script() << std::flush)) {
            throw std::runtime_error("cannot write " + to_text(example));
        }
    }
    return folder;
}

ScriptWatch::ScriptWatch(const std::vector<Pattern>& scripts) {
    for (const Pattern& script : scripts) {
        const FileStamp stamp = stamp_of(script.file);
        scripts_.push_back({script.name, script.file, stamp, stamp});
    }
}

std::optional<std::string> ScriptWatch::saved() {
    for (Watched& script : scripts_) {
        const FileStamp now = stamp_of(script.file);
        if (std::exchange(script.seen, now) != now || !now || now == script.playing) continue;
        script.playing = now;
        return script.name;
    }
    return std::nullopt;
}

std::string_view example_script() {
    return
#include "example_script.inc"
        ;
}

}  // namespace dc
