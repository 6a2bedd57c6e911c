#include "saver/rules/arguments.h"

#include <charconv>
#include <string_view>

#include "base/log.h"
#include "settings/table.h"
#include "show/shuffler.h"

namespace dc {
namespace {

// Reads a decimal handle. A host that prints a handle as a signed number gives a negative one when its top bit is set.
std::uint64_t parse_handle(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return 0;
    return negative ? 0 - value : value;
}

// What follows the switch's letter, in that word or the next.
std::uint64_t find_handle(std::span<const std::string> words) {
    std::string_view text = std::string_view(words[0]).substr(2);
    if (text.starts_with(':')) text.remove_prefix(1);
    if (text.empty() && words.size() > 1) text = words[1];
    return parse_handle(text);
}

}  // namespace

SaverArguments parse_arguments(std::span<const std::string> words) {
    if (words.empty() || words[0].empty()) return {Mode::configure};
    const std::string& first = words[0];
    if (first.size() < 2 || (first[0] != '/' && first[0] != '-')) return {Mode::quit};
    switch (first[1]) {
        case 's':
        case 'S':
            return {Mode::run};
        case 't':
        case 'T':
            return {.mode = Mode::trial, .settings = {words.begin() + 1, words.end()}};
        case 'c':
        case 'C':
            return {Mode::configure, find_handle(words)};
        case 'p':
        case 'P':
        case 'l':
        case 'L': {
            const std::uint64_t parent = find_handle(words);
            return {parent != 0 ? Mode::preview : Mode::quit, parent};
        }
        default:
            return {Mode::quit};
    }
}

std::vector<std::string> trial_words(const Settings& settings) {
    std::vector<std::string> words{"/t"};
    for (const Setting& setting : all_settings()) {
        words.push_back(std::string(setting.key) + "=" + get_setting(settings, setting.key));
    }
    return words;
}

Settings trial_settings(std::span<const std::string> words) {
    Settings settings;
    for (const std::string_view word : words) {
        const std::size_t sign = word.find('=');
        try {
            set_setting(settings, word.substr(0, sign), sign == word.npos ? "" : word.substr(sign + 1), list_names);
        } catch (const SettingError& error) {
            log_line(error.what());
        }
    }
    return settings;
}

}  // namespace dc
