#include "show/patterns/user_patterns.h"

#include "base/log.h"
#include "base/path.h"
#include "platform/program_folder.h"
#include "settings/name_list.h"
#include "settings/text.h"
#include "show/patterns/lua/binding.h"
#include "show/patterns/lua/trial.h"

namespace dc {
namespace {

// Empty if the file is no script. Notepad adds ".txt" to a name that is typed without quotation marks.
std::string script_name(std::filesystem::path file) {
    try {
        if (folded(to_text(file.extension())) == ".txt") file.replace_extension();
        const std::string name = to_text(file.stem());
        return folded(to_text(file.extension())) == ".lua" && !name.starts_with('.') ? name : "";
    } catch (const std::filesystem::filesystem_error&) {
        return "";  // Windows allows names that are not Unicode
    }
}

// The file is read for each fall, so that an edit shows.
Pattern pattern_in(const std::filesystem::path& file, const std::string& name, const PrintSink& print) {
    const auto plan = [file, print](const WallLayout& wall, Random& random) {
        return run_script(read_script(file), wall, random, print).cues;
    };
    return {.name = name, .plan = plan, .file = file};
}

std::vector<std::filesystem::path> scripts_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        if (!script_name(entry->path()).empty() && entry->is_regular_file(ignored)) files.push_back(entry->path());
    }
    std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
        return std::pair(folded(to_text(file.filename())), to_text(file.filename()));
    });
    return files;
}

}  // namespace

void ScriptPolicy::report(const ScriptError& error, bool saw_capture) const {
    if (on_error) {
        on_error(error.what());
    } else {
        log_line("pattern dropped: " + (saw_capture ? error.place() : error.what()));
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
    for (const std::filesystem::path& folder : folders) {
        for (const std::filesystem::path& file : scripts_in(folder)) {
            const std::string name = script_name(file);
            const auto rival = std::ranges::find_if(patterns, [&](const Pattern& other) {
                return other.file.empty() ? same_name(other.name, name) : folded(other.name) == folded(name);
            });
            if (rival == patterns.end()) {
                patterns.push_back(pattern_in(file, name, print));
            } else if (rival->file.empty()) {
                *rival = pattern_in(file, rival->name, print);
            }
        }
    }
    for (const std::string& item : chosen) {
        std::filesystem::path file = to_path(item);
        if (!folded(item).ends_with(".lua") || std::ranges::count(patterns, item, &Pattern::name) > 0) continue;
        // A bare "sweep.lua" that is not in the current folder is the listed one.
        const auto listed = std::ranges::find_if(patterns, [&](const Pattern& other) {
            return !other.file.empty() && same_name(other.name, to_text(file.stem()));
        });
        std::error_code ignored;
        if (!file.has_parent_path() && !exists(file, ignored) && listed != patterns.end()) file = listed->file;
        patterns.push_back(pattern_in(file, item, print));
    }
    return patterns;
}

std::vector<Pattern> chosen_scripts(std::span<const std::string> chosen, const ScriptFolders& folders) {
    std::vector<Pattern> patterns = available_patterns(chosen, {}, folders);
    std::erase_if(patterns,
                  [&](const Pattern& pattern) { return pattern.file.empty() || !is_chosen(chosen, pattern.name); });
    return patterns;
}

std::vector<PatternListing> list_patterns(const ScriptFolders& folders) {
    std::vector<PatternListing> listings;
    for (Pattern& pattern : available_patterns({}, {}, folders)) {
        PatternListing& listing = listings.emplace_back(PatternListing{std::move(pattern)});
        if (listing.pattern.file.empty()) continue;
        try {
            Script script = read_script(listing.pattern.file);
            script.file = to_text(listing.pattern.file.filename());
            const ScriptResult result = try_script(script, trial_walls().front());
            listing.pattern.summary = result.about;
            listing.pattern.summary_japanese = result.about_japanese;
        } catch (const ScriptError& error) {
            listing.error = error.what();
        }
    }
    return listings;
}

std::string_view example_script() {
    return
#include "example_script.inc"
        ;
}

}  // namespace dc
