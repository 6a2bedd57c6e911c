// A pattern written in Lua, as text, and what can go wrong with one.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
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
    // Whether the cause could tell what the script was shown.
    enum class Cause {
        may_quote_picture,  // a running script wrote it, or it quotes a value from one
        harmless,
    };

    // `line` is 0 if the fault is the whole file's.
    ScriptError(const std::string& file, int line, std::string_view cause, Cause kind = Cause::may_quote_picture);

    // what(), or only "sweep.lua:4" if the cause may quote the picture.
    std::string without_secrets() const { return {what(), harmless_length_}; }

private:
    std::size_t harmless_length_;
};

// Throws ScriptError if the file cannot be read, is too large or is not UTF-8.
Script read_script(const std::filesystem::path& file);

// The error for a script that does not compile. Where Lua has stopped at a character outside ASCII, of which it shows
// only the first byte, the error names the character.
ScriptError syntax_error(const Script& script, int line, std::string_view lua_message);

// Differs once the file has been saved again. Nothing while there is no such file.
using FileStamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
FileStamp stamp_of(const std::filesystem::path& file);

// Makes a script's text safe to print: cut to about `max_bytes`, with spaces in place of control characters.
std::string printable(std::string_view text, std::size_t max_bytes);

}  // namespace dc
