// DrawText shapes complex scripts, and takes the letters that the font lacks from the fonts that Windows links to it.
#include "platform/text_renderer.h"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "platform/windows/handle.h"
#include "platform/windows/text.h"

namespace dc {
namespace {

using OwnedFont = Owned<HFONT, DeleteObject>;
using MemoryDc = Owned<HDC, DeleteDC>;

// The font of message boxes, which Windows chooses for the user's language.
LOGFONTW message_font(int height) {
    NONCLIENTMETRICSW metrics{.cbSize = sizeof(NONCLIENTMETRICSW)};
    SystemParametersInfoW(SPI_GETNONCLIENTMETRICS, sizeof metrics, &metrics, 0);
    LOGFONTW font = metrics.lfMessageFont;
    font.lfHeight = -height;
    font.lfWidth = 0;
    font.lfCharSet = DEFAULT_CHARSET;
    font.lfOutPrecision = OUT_TT_ONLY_PRECIS;
    font.lfQuality = ANTIALIASED_QUALITY;  // ClearType's coloured fringes would tumble with the cuboids
    return font;
}

// By its first letter that has a direction, as Unicode's rule is. That decides on which side punctuation ends up.
bool reads_right_to_left(const std::wstring& text) {
    std::vector<WORD> directions(text.size());
    GetStringTypeW(CT_CTYPE2, text.c_str(), static_cast<int>(text.size()), directions.data());
    const auto first = std::ranges::find_if(
        directions, [](WORD direction) { return direction == C2_LEFTTORIGHT || direction == C2_RIGHTTOLEFT; });
    return first != directions.end() && *first == C2_RIGHTTOLEFT;
}

Image draw_line(const std::wstring& wide, const LOGFONTW& face, int max_width) {
    const UINT style = DT_SINGLELINE | DT_NOPREFIX | (reads_right_to_left(wide) ? DT_RTLREADING : 0);
    const auto length = static_cast<int>(wide.size());
    // Declared before the context, since an object cannot be deleted while it is selected.
    const OwnedFont font(CreateFontIndirectW(&face));
    Owned<HBITMAP, DeleteObject> bitmap;
    const MemoryDc context(CreateCompatibleDC(nullptr));
    if (!font || !context) return {};
    SelectObject(context.get(), font.get());

    RECT box{0, 0, max_width, 0};
    DrawTextW(context.get(), wide.c_str(), length, &box, style | DT_CALCRECT);
    box.right = std::min<LONG>(box.right, max_width);
    if (box.right <= 0 || box.bottom <= 0) return {};

    const BITMAPINFO format{.bmiHeader = {sizeof(BITMAPINFOHEADER), box.right, -box.bottom, 1, 32, BI_RGB}};
    void* bits = nullptr;
    bitmap.reset(CreateDIBSection(context.get(), &format, DIB_RGB_COLORS, &bits, nullptr, 0));
    if (!bitmap) return {};
    SelectObject(context.get(), bitmap.get());
    SetTextColor(context.get(), RGB(255, 255, 255));
    SetBkColor(context.get(), RGB(0, 0, 0));
    DrawTextW(context.get(), wide.c_str(), length, &box, style | DT_END_ELLIPSIS);
    GdiFlush();

    Image image({box.right, box.bottom});
    std::transform(static_cast<const Pixel*>(bits), static_cast<const Pixel*>(bits) + image.pixels.size(),
                   image.pixels.begin(), [](Pixel pixel) { return pixel | kBlack; });
    return image;
}

// Those that the font itself lacks, whatever is linked to it.
std::wstring missing_letters(const std::wstring& text, const LOGFONTW& face) {
    const OwnedFont font(CreateFontIndirectW(&face));
    const MemoryDc context(CreateCompatibleDC(nullptr));
    SelectObject(context.get(), font.get());
    std::vector<WORD> glyphs(text.size(), 0xFFFF);
    GetGlyphIndicesW(context.get(), text.c_str(), static_cast<int>(text.size()), glyphs.data(),
                     GGI_MARK_NONEXISTING_GLYPHS);
    std::wstring missing;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_surrogate = (text[i] & 0xF800) == 0xD800;
        if (glyphs[i] == 0xFFFF && !is_surrogate) missing += text[i];
    }
    return missing;
}

std::set<std::wstring> font_families() {
    const auto add = [](const LOGFONTW* font, const TEXTMETRICW*, DWORD, LPARAM names) {
        if (font->lfFaceName[0] != L'@') reinterpret_cast<std::set<std::wstring>*>(names)->insert(font->lfFaceName);
        return 1;
    };
    std::set<std::wstring> names;
    LOGFONTW any{.lfCharSet = DEFAULT_CHARSET};
    EnumFontFamiliesExW(MemoryDc(CreateCompatibleDC(nullptr)).get(), &any, add, reinterpret_cast<LPARAM>(&names), 0);
    return names;
}

// Where no linked font has a letter either, as under Wine, it comes out as the box of a code that means nothing. The
// installed font that has the most of the text then takes over.
LOGFONTW font_for(const std::wstring& text, int height) {
    const LOGFONTW usual = message_font(height);
    const std::wstring missing = missing_letters(text, usual);
    const auto drawn = [&](wchar_t letter) { return draw_line({letter}, usual, 4 * height); };
    constexpr wchar_t kUnassigned = 0x2FE0;
    if (std::ranges::none_of(missing, [&](wchar_t letter) { return drawn(letter) == drawn(kUnassigned); }))
        return usual;
    LOGFONTW best = usual;
    std::size_t fewest = missing.size();
    for (const std::wstring& family : font_families()) {
        LOGFONTW other = usual;
        other.lfFaceName[family.copy(other.lfFaceName, LF_FACESIZE - 1)] = L'\0';
        if (const std::size_t count = missing_letters(text, other).size(); count < fewest) {
            best = other;
            fewest = count;
        }
        if (fewest == 0) break;
    }
    return best;
}

SYSTEMTIME system_time_of(std::chrono::year_month_day date, std::chrono::seconds time_of_day) {
    const std::chrono::hh_mm_ss clock(time_of_day);
    return {.wYear = static_cast<WORD>(static_cast<int>(date.year())),
            .wMonth = static_cast<WORD>(static_cast<unsigned>(date.month())),
            .wDay = static_cast<WORD>(static_cast<unsigned>(date.day())),
            .wHour = static_cast<WORD>(clock.hours().count()),
            .wMinute = static_cast<WORD>(clock.minutes().count()),
            .wSecond = static_cast<WORD>(clock.seconds().count())};
}

}  // namespace

Image render_text(const std::string& text, int height, int max_width, FontWeight weight) {
    const std::wstring wide = to_wide(text);
    LOGFONTW font = font_for(wide, height);
    if (weight == FontWeight::bold) font.lfWeight = FW_BOLD;
    return draw_line(wide, font, max_width);
}

bool uses_japanese() {
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_JAPANESE;
}

std::string format_date(std::chrono::year_month_day date) {
    const SYSTEMTIME time = system_time_of(date, {});
    std::array<wchar_t, 200> text{};
    GetDateFormatEx(LOCALE_NAME_USER_DEFAULT, DATE_LONGDATE, &time, nullptr, text.data(), text.size(), nullptr);
    return to_utf8(text.data());
}

// By the short form, which the taskbar's clock follows. Its first h or H outside quotation marks decides.
bool uses_twelve_hours() {
    std::array<wchar_t, 100> form{};
    GetLocaleInfoEx(LOCALE_NAME_USER_DEFAULT, LOCALE_SSHORTTIME, form.data(), form.size());
    bool quoted = false;
    for (const wchar_t letter : form) {
        if (letter == L'\'') quoted = !quoted;
        if (!quoted && (letter == L'h' || letter == L'H')) return letter == L'h';
    }
    return false;
}

std::chrono::local_seconds to_local_time(std::chrono::sys_seconds time) {
    using namespace std::chrono;
    const sys_days midnight = floor<days>(time);
    const SYSTEMTIME universal = system_time_of(midnight, time - midnight);
    SYSTEMTIME local{};
    if (SystemTimeToTzSpecificLocalTime(nullptr, &universal, &local) == FALSE) local = universal;
    return local_days(year(local.wYear) / local.wMonth / local.wDay) + hours(local.wHour) + minutes(local.wMinute) +
           seconds(local.wSecond);
}

}  // namespace dc
