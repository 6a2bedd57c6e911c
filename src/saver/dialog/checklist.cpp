#include "saver/dialog/checklist.h"

#include <commctrl.h>
#include <uxtheme.h>

#include <algorithm>
#include <utility>

#include "settings/name_list.h"
#include "settings/text.h"

namespace dc {
namespace {

constexpr int kEveryRow = -1;
constexpr int kRowPadding = 2;           // pixels that a list adds to an icon's height, at most
constexpr int kNameColumnPercent = 110;  // of the longest name's width
constexpr int kMaxNamePercent = 40;      // of the list's width
constexpr UINT kUntickedImage = INDEXTOSTATEIMAGEMASK(1);
constexpr UINT kTickedImage = INDEXTOSTATEIMAGEMASK(2);

}  // namespace

Checklist::Checklist(Control list) : list_(list) {
    SetWindowTheme(list_.window(), L"Explorer", nullptr);
    list_.send(LVM_SETEXTENDEDLISTVIEWSTYLE, 0,
               LVS_EX_CHECKBOXES | LVS_EX_FULLROWSELECT | LVS_EX_DOUBLEBUFFER | LVS_EX_LABELTIP);
    const LVCOLUMNW column{};
    for (const int index : {0, 1}) list_.send(LVM_INSERTCOLUMNW, index, &column);
}

void Checklist::set_rows(std::vector<ChecklistRow> rows) {
    // Filling the list again would scroll it, so where only descriptions have changed, only they are set.
    if (std::ranges::equal(rows, rows_, {}, &ChecklistRow::name, &ChecklistRow::name)) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rows[row].about == rows_[row].about) continue;
            std::wstring about = to_wide(rows[row].about);
            const LVITEMW second{.iSubItem = 1, .pszText = about.data()};
            list_.send(LVM_SETITEMTEXTW, row, &second);
        }
        rows_ = std::move(rows);
        return;
    }
    const std::string value = ticked();
    const std::string selection = selected() ? selected()->name : "";
    rows_ = std::move(rows);
    list_.send(LVM_DELETEALLITEMS);
    for (int row = 0; row < std::ssize(rows_); ++row) {
        std::wstring label = to_wide(rows_[row].label);
        std::wstring about = to_wide(rows_[row].about);
        const LVITEMW first{.mask = LVIF_TEXT, .iItem = row, .pszText = label.data()};
        const LVITEMW second{.iSubItem = 1, .pszText = about.data()};
        list_.send(LVM_INSERTITEMW, 0, &first);
        list_.send(LVM_SETITEMTEXTW, row, &second);
    }
    show(value);
    lay_out();
    const auto again = std::ranges::find(rows_, selection, &ChecklistRow::name);
    if (again == rows_.end()) return set_state(0, LVIS_FOCUSED, LVIS_FOCUSED);
    const auto row = static_cast<int>(again - rows_.begin());
    set_state(row, LVIS_FOCUSED | LVIS_SELECTED, LVIS_FOCUSED | LVIS_SELECTED);
    list_.send(LVM_ENSUREVISIBLE, row);
}

void Checklist::show(const std::string& value) const {
    std::vector<std::string> names(rows_.size());
    std::ranges::transform(rows_, names.begin(), &ChecklistRow::name);
    const ParsedList list = parse_list(value, names, ".lua");
    set_state(kEveryRow, LVIS_SELECTED, 0);
    int row = 0;
    for (const ChecklistRow& item : rows_)
        tick(row++, (list.all && item.in_all) || std::ranges::count(list.known, item.name) > 0);
}

std::string Checklist::ticked() const {
    std::vector<std::string> names;
    bool all = true;
    for (int row = 0; row < std::ssize(rows_); ++row) {
        if (is_ticked(row)) names.push_back(rows_[row].name);
        all = all && is_ticked(row) == rows_[row].in_all;
    }
    return all ? "all" : join_names(names);
}

void Checklist::tick_all(bool on) const {
    set_state(kEveryRow, LVIS_SELECTED, 0);
    tick(kEveryRow, on);
}

const ChecklistRow* Checklist::selected() const {
    const LRESULT row = list_.send(LVM_GETNEXTITEM, kEveryRow, LVNI_SELECTED);
    return row < 0 ? nullptr : &rows_.at(row);
}

void Checklist::lay_out() const {
    RECT inside{};
    GetClientRect(list_.window(), &inside);
    // A row is as tall as its icon, so empty icons spread the rows over the box. The list owns the images it holds.
    const int row_height = inside.bottom / std::max(static_cast<int>(rows_.size()), 1) - kRowPadding;
    const LRESULT earlier =
        list_.send(LVM_SETIMAGELIST, LVSIL_SMALL, ImageList_Create(1, std::max(row_height, 1), ILC_COLOR32, 0, 0));
    if (earlier != 0) ImageList_Destroy(reinterpret_cast<HIMAGELIST>(earlier));

    list_.send(LVM_SETCOLUMNWIDTH, 1, LPARAM{0});
    list_.send(LVM_SETCOLUMNWIDTH, 0, LVSCW_AUTOSIZE);
    const LRESULT names = std::min<LRESULT>(list_.send(LVM_GETCOLUMNWIDTH, 0) * kNameColumnPercent / 100,
                                            inside.right * kMaxNamePercent / 100);
    list_.send(LVM_SETCOLUMNWIDTH, 0, names);
    GetClientRect(list_.window(), &inside);  // a scroll bar may have come
    list_.send(LVM_SETCOLUMNWIDTH, 1, inside.right - names);
}

bool Checklist::is_ticked(int row) const {
    return list_.send(LVM_GETITEMSTATE, row, LVIS_STATEIMAGEMASK) == kTickedImage;
}

void Checklist::tick(int row, bool on) const {
    set_state(row, LVIS_STATEIMAGEMASK, on ? kTickedImage : kUntickedImage);
}

void Checklist::set_state(int row, UINT mask, UINT state) const {
    const LVITEMW item{.state = state, .stateMask = mask};
    list_.send(LVM_SETITEMSTATE, row, &item);
}

}  // namespace dc
