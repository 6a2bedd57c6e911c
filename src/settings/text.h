// Words and numbers as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dc {

// Without the spaces and quotation marks around it.
std::string_view unwrapped(std::string_view text);

// Unwrapped and in lower case, with the full-width forms that a Japanese keyboard gives as plain ASCII.
std::string folded(std::string_view text);

// The unwrapped paths between | marks, which no Windows name can hold. Empty ones are dropped.
std::vector<std::string> split_paths(std::string_view text);

// The lines between | marks or line breaks, without the spaces around them. Empty ones are dropped, and tabs are
// spaces.
std::vector<std::string> split_lines(std::string_view text);

std::string join_names(const std::vector<std::string>& names, std::string_view separator = ",");

// A finite number, with a decimal point or comma. "1,000" is refused, as it could be one or a thousand.
std::optional<double> parse_number(std::string_view text);

// As parse_number(), but it may end in a unit: any start of `unit`, or that with an "s" ("5 s", "5 secs", "5 seconds").
std::optional<double> parse_quantity(std::string_view text, std::string_view unit);

// Digits alone.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

// The shortest text that parse_number() reads back as the same number.
std::string format_number(double number);

// In quotation marks, on one line and of modest length, for a message.
std::string cited(std::string_view text);

}  // namespace dc
