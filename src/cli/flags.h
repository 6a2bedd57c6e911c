// Sorts a command's words into flags and names.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace dc {

// The command was asked for in a way that makes no sense.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Flag {
    std::string name;   // without its dashes
    std::string value;  // what to call its value in the help; empty for a switch
    std::string help;
};

struct Arguments {
    std::map<std::string, std::string> flags;  // the values of those given; if one is repeated, the last
    std::vector<std::string> names;

    bool has(const std::string& flag) const { return flags.contains(flag); }
};

// Flags may be in any letter case, and as --flag VALUE or --flag=VALUE. After "--" every word is a name.
// Throws UsageError.
Arguments parse_flags(const std::vector<std::string>& arguments, const std::vector<Flag>& flags);

}  // namespace dc
