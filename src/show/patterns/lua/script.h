// A pattern written in Lua, as text, and what can go wrong with one.
#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dc {

inline constexpr int kMaxScriptBytes = 1 << 20;

using PrintSink = std::function<void(std::string_view line)>;

struct Script {
    std::string file;  // what messages call it
    std::string text;
};

// what() is one line: "sweep.lua:4: the cause".
class ScriptError : public std::runtime_error {
public:
    // `line` is 0 if the fault is the whole file's.
    ScriptError(const std::string& file, int line, std::string_view cause);

    // "sweep.lua:4". The cause is the script's own text, and may quote what the script saw.
    std::string place() const { return {what(), place_length_}; }

private:
    std::size_t place_length_;
};

// Throws ScriptError if the file cannot be read, is too large or is UTF-16.
Script read_script(const std::filesystem::path& file);

// A script's words, fit for a terminal: at most about `max_bytes`, with spaces for control characters.
std::string printable(std::string_view text, std::size_t max_bytes);

}  // namespace dc
