// The one table of settings. The flags, the stored values and the dialog all go through it, as text.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "settings/name_list.h"
#include "settings/settings.h"

namespace dc {

// A value that cannot be understood. The message names the key, the value and what is allowed.
struct SettingError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct NumberRange {
    double min = 0;
    double max = 0;
    bool whole = false;
    std::string_view unit;  // which people may type after the number
};

struct Setting {
    std::string_view key;
    std::string_view help;
    std::vector<std::string_view> words;  // those it takes, in the order in which to offer them
    std::optional<NumberRange> range;     // the numbers it takes, if any
    std::string values;                   // everything it takes, as a phrase: "fill or fit"; see describe_values()

    // A list setting's field, what it lists ("pattern"), and the ending of the files that it also takes, if any.
    std::vector<std::string> Settings::* list = nullptr;
    std::string_view item;
    std::string_view file_ending;
    bool verbatim = false;  // quotation marks at its ends are part of it

    // For get_setting() and set_setting(). `parse` gets trimmed text, and is false if it does not understand it.
    // A list has no `parse`.
    std::string (*format)(const Setting& self, const Settings& settings);
    bool (*parse)(const Setting& self, std::string_view text, Settings& settings);
};

std::span<const Setting> all_settings();

// Takes any letter case. Null if there is no such key.
const Setting* find_setting(std::string_view key);

// The plain form: "1.5", "yes", "auto", "blast,domino". The default is get_setting({}, key).
std::string get_setting(const Settings& settings, std::string_view key);

// Takes the value as people type it. Throws SettingError, and then has changed nothing.
void set_setting(Settings& settings, std::string_view key, std::string_view text, const ListNames& names);

ParsedList parse_list(const Setting& setting, std::string_view text, const ListNames& names);

// Setting::values, and for a list its names too.
std::string describe_values(const Setting& setting, const ListNames& names);

// "size=20 shape=brick", for the settings that are not at their default; empty if there are none.
std::string describe_changes(const Settings& settings);

}  // namespace dc
