#include "saver/dialog/pages.h"

#include <commctrl.h>

#include <array>

#include "saver/dialog/control.h"
#include "saver/dialog/ids.h"
#include "saver/dialog/strings.h"

namespace dc {
namespace {

struct Page {
    int marker;
    std::string_view english;
    std::string_view japanese;
};

constexpr auto kPages = std::to_array<Page>({
    {IDC_SHOW_PAGE, "Show", "ショー"},
    {IDC_LOOK_PAGE, "Look", "見た目"},
    {IDC_PICTURES_PAGE, "Pictures", "画像"},
    {IDC_SLIDESHOW_PAGE, "Slideshow", "スライドショー"},
    {IDC_STRUCTURES_PAGE, "Structures", "構造物"},
    {IDC_SCREENS_PAGE, "Screens", "画面"},
    {IDC_ADVANCED_PAGE, "Advanced", "詳細設定"},
});
constexpr int kIdsPerPage = 100;
constexpr int kPageCount = kPages.size();

void show_controls(HWND dialog, int marker, int next_marker, bool shown) {
    const auto after = [](HWND control) { return GetWindow(control, GW_HWNDNEXT); };
    for (HWND control = after(GetDlgItem(dialog, marker)); GetDlgCtrlID(control) != next_marker;
         control = after(control)) {
        ShowWindow(control, shown ? SW_SHOWNA : SW_HIDE);
        // The access key of a control that is only hidden still works, and the pages share some.
        EnableWindow(control, shown);
    }
}

void turn_to(HWND dialog, LRESULT page) {
    Control(dialog, IDC_TABS).send(TCM_SETCURSEL, page);
    for (int i = 0; i < kPageCount; ++i) {
        show_controls(dialog, kPages[i].marker, i + 1 < kPageCount ? kPages[i + 1].marker : IDC_FOOTER, i == page);
    }
    // The headings' rules are part of the background. The rest of the dialog would only flicker.
    RECT area = place_of(GetDlgItem(dialog, IDC_TABS));
    area.bottom = place_of(GetDlgItem(dialog, IDC_FOOTER)).top;
    InvalidateRect(dialog, &area, TRUE);
}

// How many pages on the message turns: 0 for most.
int page_step(const MSG& message) {
    if (message.message != WM_KEYDOWN || GetKeyState(VK_CONTROL) >= 0) return 0;
    if (message.wParam == VK_TAB) return GetKeyState(VK_SHIFT) < 0 ? -1 : 1;
    return int{message.wParam == VK_NEXT} - int{message.wParam == VK_PRIOR};
}

// A modal dialog's loop gives no other way to see a key first.
LRESULT CALLBACK filter_page_keys(int code, WPARAM w, LPARAM l) {
    if (const int step = code == MSGF_DIALOGBOX ? page_step(*reinterpret_cast<const MSG*>(l)) : 0; step != 0) {
        const HWND dialog = GetActiveWindow();
        if (const Control tabs(dialog, IDC_TABS); tabs.window()) {
            tabs.focus();
            turn_to(dialog, (tabs.send(TCM_GETCURSEL) + step + kPageCount) % kPageCount);
            return TRUE;
        }
    }
    return CallNextHookEx(nullptr, code, w, l);
}

}  // namespace

Pages::Pages(HWND dialog)
    : dialog_(dialog), keys_(SetWindowsHookExW(WH_MSGFILTER, filter_page_keys, nullptr, GetCurrentThreadId())) {
    for (int i = 0; i < kPageCount; ++i) {
        std::wstring text = to_wide(localized(kPages[i].english, kPages[i].japanese));
        const TCITEMW tab{.mask = TCIF_TEXT, .pszText = text.data()};
        Control(dialog, IDC_TABS).send(TCM_INSERTITEMW, i, &tab);
    }
    turn_to(dialog_, 0);
}

void Pages::show_chosen() const {
    turn_to(dialog_, Control(dialog_, IDC_TABS).send(TCM_GETCURSEL));
}

void Pages::reveal(int id) const {
    if (id > IDC_SHOW_PAGE) turn_to(dialog_, (id - IDC_SHOW_PAGE) / kIdsPerPage);
}

}  // namespace dc
