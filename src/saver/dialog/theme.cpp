#include "saver/dialog/theme.h"

#include <commctrl.h>

#include "saver/dialog/control.h"
#include "saver/dialog/ids.h"

namespace dc {
namespace {

constexpr int kHeadingPercent = 125;  // of the dialog's font
constexpr int kNotePercent = 66;      // of the text's contrast with the page
constexpr int kRulePercent = 14;
constexpr int kHeadingTextPercent = 30;  // from the accent colour to the text's

LONG footer_top(HWND dialog) {
    return place_of(GetDlgItem(dialog, IDC_FOOTER)).top;
}

template <typename Visit>
void for_each_heading(HWND dialog, Visit visit) {
    for (HWND child = GetWindow(dialog, GW_CHILD); child; child = GetWindow(child, GW_HWNDNEXT)) {
        if (GetDlgCtrlID(child) == IDC_HEADING) visit(child);
    }
}

// A system colour, moved that far towards the text's.
COLORREF towards_text(int colour, int percent) {
    const COLORREF base = GetSysColor(colour);
    const COLORREF text = GetSysColor(COLOR_WINDOWTEXT);
    const auto mix = [percent](int from, int to) { return from + (to - from) * percent / 100; };
    return RGB(mix(GetRValue(base), GetRValue(text)), mix(GetGValue(base), GetGValue(text)),
               mix(GetBValue(base), GetBValue(text)));
}

// The tabs alone, without the frame of a page. The chosen one is drawn two pixels larger than its rectangle.
RECT tab_strip(HWND dialog) {
    const Control tabs(dialog, IDC_TABS);
    RECT last{};
    tabs.send(TCM_GETITEMRECT, tabs.send(TCM_GETITEMCOUNT) - 1, &last);
    return {0, 0, last.right + 2, last.bottom};
}

void draw_rule(HDC surface, LONG left, LONG right, LONG y) {
    const RECT rule{left, y, right, y + 1};
    const Owned<HBRUSH, DeleteObject> brush(CreateSolidBrush(towards_text(COLOR_WINDOW, kRulePercent)));
    FillRect(surface, &rule, brush.get());
}

}  // namespace

Theme::Theme(HWND dialog) {
    LOGFONTW font{};
    GetObjectW(reinterpret_cast<HFONT>(Control(dialog, IDOK).send(WM_GETFONT)), sizeof font, &font);
    font.lfHeight = MulDiv(font.lfHeight, kHeadingPercent, 100);
    font.lfWeight = FW_SEMIBOLD;
    heading_font_.reset(CreateFontIndirectW(&font));
    for_each_heading(dialog, [this](HWND heading) {
        SendMessageW(heading, WM_SETFONT, reinterpret_cast<WPARAM>(heading_font_.get()), TRUE);
    });
    const RECT strip = tab_strip(dialog);
    SetWindowRgn(GetDlgItem(dialog, IDC_TABS), CreateRectRgnIndirect(&strip), TRUE);  // the window then owns the region
    const HICON icon = LoadIconW(GetModuleHandleW(nullptr), MAKEINTRESOURCEW(IDI_SAVER));
    SendMessageW(dialog, WM_SETICON, ICON_BIG, reinterpret_cast<LPARAM>(icon));
}

void paint_background(HWND dialog, HDC surface) {
    RECT area{};
    GetClientRect(dialog, &area);
    const RECT page{0, 0, area.right, footer_top(dialog)};
    const RECT footer{0, page.bottom, area.right, area.bottom};
    FillRect(surface, &page, GetSysColorBrush(COLOR_WINDOW));
    FillRect(surface, &footer, GetSysColorBrush(COLOR_3DFACE));
    draw_rule(surface, 0, area.right, footer.top);
    const RECT tabs = place_of(GetDlgItem(dialog, IDC_TABS));
    draw_rule(surface, tabs.left, tabs.right, tabs.top + tab_strip(dialog).bottom);
    for_each_heading(dialog, [surface](HWND heading) {
        const RECT place = place_of(heading);
        if (IsWindowVisible(heading)) draw_rule(surface, place.left, place.right, place.bottom);
    });
}

HBRUSH colour_control(HWND control, HDC surface) {
    const int id = GetDlgCtrlID(control);
    const int background = place_of(control).top >= footer_top(GetParent(control)) ? COLOR_3DFACE : COLOR_WINDOW;
    const COLORREF text =
        id == IDC_HEADING ? towards_text(COLOR_HIGHLIGHT, kHeadingTextPercent) : GetSysColor(COLOR_WINDOWTEXT);
    SetTextColor(surface, id == IDC_NOTE || id == IDC_PRESET_NOTE || id == IDC_VERSION
                              ? towards_text(COLOR_WINDOW, kNotePercent)
                              : text);
    SetBkColor(surface, GetSysColor(background));
    return GetSysColorBrush(background);
}

}  // namespace dc
