// The dialog's words that are not in its layout, in the user's language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/text_renderer.h"

namespace dc {

struct Setting;

std::string localized(std::string_view english, std::string_view japanese);

// With the user's separator of thousands.
std::string with_separators(int number);

// What to call one of a setting's words in a list: the word itself if it has no label.
std::string word_label(std::string_view key, std::string_view word);

// A line about a structure, a stage, a material or an ending.
std::string word_summary(std::string_view key, std::string_view word);

// What to ask of a user whose value for the setting makes no sense; nothing where the table's own message must do.
std::optional<std::string> correction_request(const Setting& setting);

}  // namespace dc
