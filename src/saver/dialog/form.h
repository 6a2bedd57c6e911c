// The dialog's fields. Every value goes in and out as text, through the settings table.
#pragma once

#include <windows.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "saver/dialog/checklist.h"
#include "saver/dialog/path_list.h"
#include "settings/settings.h"
#include "show/patterns/pattern_lister.h"

namespace dc {

struct FieldError {
    int control = 0;
    std::string message;
};

class Form {
public:
    Form(HWND dialog, const Settings& settings);

    void show(const Settings& settings);
    void show_source(Source source) const;

    // Presses the button of the preset that the settings match, if any, and describes it.
    void show_preset(const Settings& settings) const;
    // Moves the name that has been typed, if any, to the list of exclusions. False if there was none.
    bool take_excluded_name();

    // Takes every field that makes sense into `settings`, and reports the first that does not.
    std::optional<FieldError> read(Settings& settings) const;

    // Narrows each list setting to its selected row, which the preview then plays.
    Settings with_selections(Settings settings) const;

    // Replaces the list of patterns. The ticks stay.
    void list_patterns(std::vector<PatternListing> patterns);
    bool user_script_is_selected() const;
    // The selected script's error, else any script's, else how to write one.
    std::string script_note() const;

    PathList& paths(int id) { return path_lists_.at(id); }
    const Checklist& checklist(int id) const { return checklists_.at(id); }
    // For when the font or the size has changed.
    void lay_out() const;

private:
    const PatternListing* selected_pattern() const;
    std::string captions_text() const;
    void show_size(std::optional<int> size);
    std::string size_text() const;

    HWND dialog_;
    std::map<int, Checklist> checklists_;  // by control
    std::map<int, PathList> path_lists_;
    std::vector<PatternListing> patterns_;
    std::vector<std::string> script_paths_;  // which the stored setting names outright
    std::vector<int> size_stops_;
};

}  // namespace dc
