#include "show/patterns/lua/script.h"

#include <algorithm>
#include <fstream>
#include <locale>

#include "base/path.h"

namespace dc {
namespace {

constexpr std::size_t kMaxCauseBytes = 300;

struct UnseenCharacter {
    std::string_view text;
    std::string_view advice;
};

constexpr std::string_view kNoBreakAdvice =
    "there is a no-break space, as in text copied from a web page; replace each one with an ordinary space";
constexpr std::string_view kZeroWidthAdvice =
    "there is an invisible character, as in text copied from a web page; type the line again";
constexpr UnseenCharacter kUnseenCharacters[] = {
    {"\u00A0", kNoBreakAdvice},
    {"\u202F", kNoBreakAdvice},
    {"\u200B", kZeroWidthAdvice},
    {"\uFEFF", kZeroWidthAdvice},
    {"\u3000", "there is a full-width space; replace each one with an ordinary space"},
};

std::string place_of(const std::string& file, int line) {
    return printable(file, file.size()) + (line > 0 ? ":" + std::to_string(line) : "");
}

// Lines are counted from 1.
std::string_view line_of(std::string_view text, int number) {
    for (int line = 1; line < number && !text.empty(); ++line)
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, text.find('\n'));
}

// The number of bytes at the start of `text` that are valid UTF-8.
std::size_t utf8_length(std::string_view text) {
    const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const std::u8string bytes(text.begin(), text.end());
    std::mbstate_t state{};
    return utf8.length(state, bytes.data(), bytes.data() + bytes.size(), bytes.size());
}

std::string why_not_a_file(const std::filesystem::path& file) {
    std::error_code ignored;
    if (exists(file, ignored)) return is_directory(file, ignored) ? "it is a folder" : "it is not a file";
    const std::filesystem::path text_file = std::filesystem::path(file) += ".txt";
    if (!exists(text_file, ignored)) return "there is no such file";
    return "there is no such file, but there is " + to_text(text_file.filename()) +
           "; Notepad adds .txt, and Explorer hides it, so name that file or rename it";
}

}  // namespace

ScriptError::ScriptError(const std::string& file, int line, std::string_view cause, Cause kind)
    : std::runtime_error(place_of(file, line) + ": " + printable(cause, kMaxCauseBytes)),
      harmless_length_(kind == Cause::harmless ? std::string_view(what()).size() : place_of(file, line).size()) {}

Script read_script(const std::filesystem::path& file) {
    Script script{.file = to_text(file)};
    const auto refusal = [&](int line, const std::string& cause) {
        return ScriptError(script.file, line, cause, ScriptError::Cause::harmless);
    };
    std::error_code error;
    if (!is_regular_file(file, error)) throw refusal(0, why_not_a_file(file));
    const std::uintmax_t size = file_size(file, error);
    if (error) throw refusal(0, "it cannot be read");
    if (size > kMaxScriptBytes) throw refusal(0, "a script may have 1 MB at most");
    // On Windows a pipe can pass for an empty file, and opening it could wait for ever.
    if (size == 0) throw refusal(0, "it is empty");
    script.text.resize(size);
    if (!std::ifstream(file, std::ios::binary).read(script.text.data(), std::ssize(script.text)))
        throw refusal(0, "it cannot be read");

    const std::string how_to_save = "; in Notepad, use Save As with the encoding UTF-8";
    const std::string_view start = std::string_view(script.text).substr(0, 2);
    if (start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != std::string_view::npos)
        throw refusal(1, "it is saved as UTF-16" + how_to_save);
    if (script.text.starts_with("\uFEFF")) script.text.erase(0, 3);
    if (const std::size_t valid = utf8_length(script.text); valid < script.text.size()) {
        const auto line = 1 + std::ranges::count(std::string_view(script.text).substr(0, valid), '\n');
        throw refusal(static_cast<int>(line), "it is saved as ANSI or another old encoding" + how_to_save);
    }
    return script;
}

ScriptError syntax_error(const Script& script, int line, std::string_view lua_message) {
    std::string cause(lua_message);
    if (cause.find("near '<\\") != std::string::npos)
        cause += "; outside comments and strings, type no full-width or curly characters";
    for (const UnseenCharacter& character : kUnseenCharacters) {
        const std::string first_byte = std::to_string(static_cast<unsigned char>(character.text.front()));
        if (lua_message.find("near '<\\" + first_byte + ">'") != std::string_view::npos &&
            line_of(script.text, line).find(character.text) != std::string_view::npos) {
            cause = character.advice;
        }
    }
    return {script.file, line, cause, ScriptError::Cause::harmless};
}

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::file_time_type time = last_write_time(file, error);
    const std::uintmax_t size = file_size(file, error);
    return error ? std::nullopt : FileStamp({time, size});
}

std::string printable(std::string_view text, std::size_t max_bytes) {
    std::size_t length = std::min(text.size(), max_bytes);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    std::string shown(text.substr(0, length));
    for (std::size_t i = 0; i < length; ++i) {
        const auto byte = static_cast<unsigned char>(shown[i]);
        if (byte == 0xC2 && i + 1 < length && (shown[i + 1] & 0xE0) == 0x80) shown[i] = shown[i + 1] = ' ';  // C1
        if (byte < ' ' || byte == 0x7F) shown[i] = ' ';
    }
    return length < text.size() ? shown + "..." : shown;
}

}  // namespace dc
